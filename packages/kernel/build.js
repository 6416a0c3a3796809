// Compiles the addon where there is a C compiler. Without one, the WebAssembly kernel runs instead.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { includeFlags, kernelFlags, kernelFolder, kernelSources } from './sources.js';

const folder = fileURLToPath(new URL('build', import.meta.url));
const addon = join(folder, 'kernel.node');

function isCurrent() {
  if (!existsSync(addon)) return false;
  const inputs = includeFlags.flatMap((flag) =>
    readdirSync(flag.slice(2)).map((name) => join(flag.slice(2), name)),
  );
  return inputs.every((input) => statSync(input).mtimeMs < statSync(addon).mtimeMs);
}

function compile() {
  const headers = createRequire(import.meta.url)('node-api-headers').include_dir;
  const draft = `${addon}.${process.pid}`;
  const linking = process.platform === 'darwin' ? ['-undefined', 'dynamic_lookup'] : [];
  const flags = [...kernelFlags, '-shared', '-fPIC', '-fvisibility=hidden', ...linking, `-I${headers}`];
  mkdirSync(folder, { recursive: true });
  const result = spawnSync(
    process.env.CC || 'cc',
    [...flags, join(kernelFolder, 'addon.c'), ...kernelSources, '-o', draft],
    {
      encoding: 'utf8',
    },
  );
  // A rename, because a running service may have the old file mapped.
  if (result.status === 0) return renameSync(draft, addon);
  rmSync(addon, { force: true });
  const cause = result.error ? 'there is no C compiler' : `the compiler said:\n${result.stderr}`;
  console.warn(`The native kernel was not built, so the slower WebAssembly one will run: ${cause}`);
}

if (!isCurrent()) compile();
