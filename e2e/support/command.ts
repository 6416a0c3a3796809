import { type ChildProcess, spawn } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const COLDSEAL = createRequire(import.meta.url).resolve('@coldseal/cli/bin/coldseal.js');

export interface Result {
  code: number | null;
  stdout: string;
  stderr: string;
}

export function finished(child: ChildProcess): Promise<Result> {
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  return new Promise((resolve, reject) =>
    child.on('error', reject).on('close', (code) => resolve({ code, ...output })),
  );
}

/** A temporary folder to run the built command in, with its own state folder. */
export class Workspace {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'coldseal-')));
  /** Tests reach only services that they start, so nothing of the user's own set-up is passed on. */
  readonly env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('COLDSEAL_'))),
    COLDSEAL_STATE_DIR: join(this.folder, 'state'),
  };

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  spawn(args: string[], env: NodeJS.ProcessEnv = {}): ChildProcess {
    return spawn(process.execPath, [COLDSEAL, ...args], { cwd: this.folder, env: { ...this.env, ...env } });
  }

  run(...args: string[]): Promise<Result> {
    return finished(this.spawn(args));
  }

  /** Gives standard output, and throws unless the command succeeds. */
  async ok(...args: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.run(...args);
    if (code !== 0) throw new Error(`coldseal ${args.join(' ')} exited with ${code}:\n${stdout}${stderr}`);
    return stdout.trim();
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
