import { setImmediate } from 'node:timers/promises';
import type { Engine } from '@coldseal/format';
import { createEngine } from '../engine.js';
import { lendFromDescriptor } from './file.js';
import { type BackendChoice, loadKernel } from './kernel.js';
import { defaultThreads, spawnWorker } from './threads.js';

export { Pool } from '../pool.js';
export * from './durable.js';
export * from './file.js';
export * from './kernel.js';
export * from './lock.js';
export * from './threads.js';

export interface EngineOptions {
  backend?: BackendChoice;
  threads?: number;
}

export async function openEngine({
  backend = 'auto',
  threads = defaultThreads(),
}: EngineOptions = {}): Promise<Engine> {
  return createEngine({
    kernel: await loadKernel(backend),
    threads,
    spawn: spawnWorker(new URL('./worker.js', import.meta.url), backend),
    lenderOf: (handle) => lendFromDescriptor(handle as number),
    pause: () => setImmediate(),
  });
}
