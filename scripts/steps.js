// What the npm scripts share. It runs before anything is installed, so it uses only Node itself.
import { spawnSync } from 'node:child_process';
import { accessSync, constants, existsSync, readdirSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Runs a command in the repository, and ends this process if it fails. */
export function run(command, args, env = {}, stdio = 'inherit') {
  const { status, error } = spawnSync(command, args, {
    cwd: root,
    stdio,
    env: { ...process.env, ...env },
  });
  if (error) console.error(`${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

export function npm(...args) {
  const script = process.env.npm_execpath;
  return script ? run(process.execPath, [script, ...args]) : run('npm', args);
}

/** Runs a program that one of the installed packages provides. */
export function tool(name, args, env, stdio) {
  run(join(root, 'node_modules', '.bin', name), args, env, stdio);
}

/** The path of the first of these programs that is installed. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => (name.includes('/') ? [name] : folders.map((folder) => join(folder, name))))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

export function findChromium() {
  const usual = [
    'chromium',
    'chromium-browser',
    'google-chrome',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  ];
  return process.env.COLDSEAL_CHROMIUM ?? findProgram(...usual);
}

/** When a file, or any file in a folder apart from build output, last changed. 0 if there is none. */
export function changedAt(path) {
  const whole = join(root, path);
  if (!existsSync(whole)) return 0;
  if (!statSync(whole).isDirectory()) return statSync(whole).mtimeMs;
  const names = readdirSync(whole).filter(
    (name) => !['node_modules', 'dist', 'build', 'test'].includes(name),
  );
  return Math.max(0, ...names.map((name) => changedAt(join(path, name))));
}

export function install() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`Coldseal needs Node 20.19 or newer, and this is ${process.version}.`);
    process.exit(1);
  }
  if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json'))
    npm('ci', '--include=dev');
}

/** Builds only what is out of date. */
export function build() {
  run(process.execPath, ['packages/kernel/build.js']);
  tool('tsc', ['-b']);
  const isStale = (output, ...inputs) =>
    changedAt(output) < Math.max(...[...inputs, 'packages', 'wasm', 'package-lock.json'].map(changedAt));
  if (isStale('apps/cli/dist/bundle/worker.js', 'apps/cli', 'apps/server')) {
    tool('rolldown', ['--config', 'apps/cli/rolldown.config.js'], {}, ['ignore', 'ignore', 'inherit']);
  }
  if (isStale('apps/dashboard/dist/index.html', 'apps/dashboard')) {
    tool('vite', ['build', 'apps/dashboard', '--logLevel', 'warn']);
  }
}
