import { defaultThreads, Pool, spawnWorker } from '@coldseal/engine/node';
import type { StorageSettings } from '../storage/storage.js';
import type { JOBS } from './worker.js';

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

/** Runs hashing and curve work away from the request thread. Every job is short: one upload or segment. */
export interface JobRunner {
  /** How many jobs run at once. */
  readonly width: number;
  run<Name extends JobName>(name: Name, input: JobInput<Name>): Promise<JobOutput<Name>>;
  close(): Promise<void>;
}

export function threadRunner(storage: StorageSettings): JobRunner {
  const width = defaultThreads();
  const pool = new Pool<unknown, unknown>(
    width,
    spawnWorker(new URL('./worker.js', import.meta.url), storage),
  );
  return {
    width,
    run: <Name extends JobName>(name: Name, input: JobInput<Name>) =>
      pool.run({ name, input }) as Promise<JobOutput<Name>>,
    close: () => pool.close(),
  };
}

/** Keeps the runner busy with `work` on each item, without queueing ahead of other requests. */
export async function forEachJob<Item>(
  runner: JobRunner,
  items: Item[],
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const remaining = items.values();
  async function drain(): Promise<void> {
    for (const item of remaining) await work(item);
  }
  await Promise.all(Array.from({ length: runner.width + 1 }, drain));
}
