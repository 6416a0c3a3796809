// Rebuilds the two committed modules, into this folder or the one given. Needs Emscripten 3.1.58.
import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  firmwareSources,
  includeFlags,
  kernelFlags,
  kernelSources,
  warningFlags,
} from '../packages/kernel/sources.js';

const here = fileURLToPath(new URL('.', import.meta.url));
const target = process.argv[2] ?? here;

const sharedFlags = [
  ...warningFlags,
  '-flto',
  '--no-entry',
  '-sSTANDALONE_WASM',
  '-sALLOW_MEMORY_GROWTH',
  '-sEXPORTED_FUNCTIONS=_cs_call',
];

function build(name, flags, sources) {
  const output = join(target, `${name}.wasm`);
  const entry = join(here, 'c', `${name}_entry.c`);
  execFileSync('emcc', [...flags, ...sharedFlags, entry, ...sources, '-o', output], { stdio: 'inherit' });
  chmodSync(output, 0o644);
}

build('kernel', [...kernelFlags, '-msimd128', '-sINITIAL_MEMORY=5MB'], kernelSources);
build('signer', ['-std=c99', '-O3', ...includeFlags, '-sINITIAL_MEMORY=128KB'], firmwareSources);
