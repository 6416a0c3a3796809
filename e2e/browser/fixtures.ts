import { spawn } from 'node:child_process';
import { test as base, expect } from '@playwright/test';
import { finished, Workspace } from '../support/command.js';
import { type RunningService, startService } from '../support/service.js';

export { expect };

/** Each test gets a service of its own, and fails if its page throws or breaks the content security policy. */
export const test = base.extend<{ workspace: Workspace; service: RunningService }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async workspace({}, use) {
    const workspace = new Workspace();
    await use(workspace);
    workspace.remove();
  },
  async service({ workspace }, use) {
    const service = await startService(workspace);
    await use(service);
    await service.stop();
  },
  baseURL: ({ service }, use) => use(service.url),
  async page({ page }, use) {
    const faults: string[] = [];
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) faults.push(message.text());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Runs commands as pasted into a new shell, which knows nothing of the service. Gives what they print. */
export async function bash({ folder, env }: Workspace, commands: string): Promise<string> {
  // npm puts the command on the path of its scripts, which a user's shell does not have.
  const PATH = env.PATH?.split(':')
    .filter((part) => !part.endsWith('node_modules/.bin'))
    .join(':');
  const options = { cwd: folder, env: { PATH, HOME: folder, COLDSEAL_STATE_DIR: env.COLDSEAL_STATE_DIR } };
  const { code, stdout, stderr } = await finished(spawn('bash', ['-e', '-c', commands], options));
  expect(code, stderr).toBe(0);
  return stdout;
}
