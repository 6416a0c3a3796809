// The optional toolchains, and the tests that need each.
import { spawnSync } from 'node:child_process';
import { findChromium, findProgram } from './steps.js';

export const EMSCRIPTEN_VERSION = '3.1.58';

export const compiler = findProgram(process.env.CC || 'cc');

export function hasEmscripten() {
  return (
    spawnSync('emcc', ['--version'], { encoding: 'utf8' }).stdout?.includes(` ${EMSCRIPTEN_VERSION}`) ?? false
  );
}

export function hasSanitizers() {
  const probe = ['-fsanitize=address,undefined', '-xc', '-', '-o', '/dev/null'];
  return (
    compiler !== undefined &&
    spawnSync(compiler, probe, { input: 'int main(void) { return 0; }' }).status === 0
  );
}

export function skippedParts() {
  return [
    !compiler && 'the native kernel: there is no C compiler',
    !hasSanitizers() && 'the C code under sanitizers: there is no C compiler that has them',
    !hasEmscripten() && `rebuilding the .wasm files: there is no Emscripten ${EMSCRIPTEN_VERSION}`,
    !findChromium() && 'the browser tests: there is no Chromium (COLDSEAL_CHROMIUM can name one)',
  ].filter(Boolean);
}
