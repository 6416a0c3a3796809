import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { warningFlags } from '../../packages/kernel/sources.js';
import { compiler } from '../../scripts/toolchains.js';

/** Compiles a program that stops at the first memory error or undefined behaviour. */
export function compileSanitized(flagsAndSources: string[]) {
  const folder = mkdtempSync(join(tmpdir(), 'coldseal-c-'));
  const program = join(folder, 'program');
  const sanitizers = ['-g', '-O1', '-fsanitize=address,undefined', '-fno-sanitize-recover=all'];
  // GCC's sanitizers add conversions of their own.
  const warnings = [...warningFlags, '-Wno-conversion', '-Wno-sign-conversion'];
  execFileSync(compiler, [...flagsAndSources, ...warnings, ...sanitizers, '-o', program]);
  return {
    run: (input = '') =>
      execFileSync(program, { input, encoding: 'utf8', env: { ASAN_OPTIONS: 'detect_leaks=0' } }),
    remove: () => rmSync(folder, { recursive: true }),
  };
}
