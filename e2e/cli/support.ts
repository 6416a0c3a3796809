import { writeFileSync } from 'node:fs';
import { test as base, expect } from 'vitest';
import { finished, Workspace } from '../support/command.js';
import { startService } from '../support/service.js';

/** A workspace with a small key named `k`, and on request a service that has it enrolled as `dev`. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
  async w({}, use) {
    const workspace = new Workspace();
    const keyId = await workspace.ok('keygen', '--out', 'k', '--epochs', '64');
    await use(
      Object.assign(workspace, {
        keyId,
        write: (name, bytes) => writeFileSync(workspace.path(name), bytes),
        async verify(...args) {
          const { code, stdout } = await workspace.run('verify', '--trust', keyId, '--json', ...args);
          return { code, ...JSON.parse(stdout) };
        },
        /** Says whether the command was killed before it could finish. */
        async crash(step, ...args) {
          const env = {
            CRASH_AT: String(step),
            NODE_OPTIONS: `--import=${new URL('../support/crash.js', import.meta.url)}`,
          };
          return (await finished(workspace.spawn(args, env))).code === null;
        },
      }),
    );
    workspace.remove();
  },
  async service({ w }, use) {
    const service = await startService(w);
    await w.ok('enroll', 'dev', '--key', 'k.key');
    await use(service);
    await service.stop();
  },
});

/** Exit code 2, the cause in words, and no stack trace. */
export function expectRefusal({ code, stdout, stderr }, cause) {
  expect(stdout + stderr).toContain(cause);
  expect(stdout + stderr).not.toMatch(/^\s+at |Unexpected failure/m);
  expect(code).toBe(2);
}

export const AWKWARD_FILES = {
  'crlf.log': Buffer.from('one\r\ntwo\r\n\r\nno final newline'),
  'nul.log': Buffer.from('a\0\0\0\nb\n\0\0'),
  'not-utf8.log': Buffer.from([0xff, 0xfe, 10, 0xc3, 0x28, 10]),
  'long-line.log': Buffer.concat([
    Buffer.from('short\n'),
    Buffer.alloc(10_000_000, 'x'),
    Buffer.from('\nnext\n'),
  ]),
  'no-line.log': Buffer.alloc(35_000_000, 'y'),
  'empty.log': Buffer.alloc(0),
};
