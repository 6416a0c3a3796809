import { availableParallelism } from 'node:os';
import { chromium } from '@playwright/test';
import { build, preview } from 'vite';
import { CHROMIUM_FLAGS } from '../support/chromium.js';
import type { Workspace } from '../support/command.js';
import type { Input } from './inputs.js';
import { report } from './measure.js';
import type { PageBench } from './page/main.js';

declare const bench: PageBench;

async function medianOf(measure: () => Promise<number>): Promise<number> {
  return [await measure(), await measure(), await measure()].sort((a, b) => a - b)[1];
}

/** Whole verifications in a page: starting the engine, hashing, and checking the signature. */
export async function benchBrowser(
  workspace: Workspace,
  executablePath: string,
  { name }: Input,
): Promise<void> {
  const keyId = await workspace.ok('keygen', '--out', 'browser');
  await workspace.ok('seal', '--key', 'browser.key', name);
  const settings = {
    root: 'e2e/bench/page',
    logLevel: 'warn',
    worker: { format: 'es' },
    build: { outDir: workspace.path('page'), emptyOutDir: true },
    preview: { host: '127.0.0.1', port: 0 },
  } as const;
  await build(settings);
  const server = await preview(settings);
  const browser = await chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
  try {
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls?.local[0] ?? '');
    await page.setInputFiles('input', [workspace.path(name), workspace.path(`${name}.proof`)]);
    const verify = (threads: number, fromMemory: boolean): Promise<number> =>
      medianOf(() => page.evaluate((given) => bench.verify(...given), [keyId, threads, fromMemory] as const));
    report.atLeast('verify a file, one thread', (await verify(1, false)) / 1e6, 'M lines/s', 1.5);
    report.figure(
      'verify a file, all cores',
      (await verify(availableParallelism(), false)) / 1e6,
      'M lines/s',
    );
    const inMemory = await verify(1, true);
    const webCrypto = await medianOf(() => page.evaluate(() => bench.webCrypto()));
    report.figure('verify from memory, one thread', inMemory / 1e6, 'M lines/s');
    report.figure('a WebCrypto call per line, from memory', webCrypto / 1e6, 'M lines/s');
    report.atLeast('verify against WebCrypto', inMemory / webCrypto, 'times', 10);
  } finally {
    await browser.close();
    await server.close();
  }
}
