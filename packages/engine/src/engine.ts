import {
  type ByteSource,
  type DigestResult,
  type Engine,
  type Kernel,
  KIB,
  type Lend,
  MIB,
  planLength,
  toOutcome,
} from '@coldseal/format';
import { type Job, joinResults, partsOf, runJob } from './job.js';
import { answerInOrder, Pool, type Spawn } from './pool.js';

export type Handle = NonNullable<ByteSource['handle']>;

export interface JobMessage {
  handle: Handle;
  job: Job;
}

export interface Platform {
  kernel: Kernel;
  threads: number;
  spawn: Spawn<JobMessage, DigestResult>;
  lenderOf(handle: Handle): Lend;
  /** Resolves once other threads' answers have had their turn. */
  pause(): Promise<void>;
}

/** Each thread costs about 12 MB, and storage cannot feed more than this many. */
export const MAX_DEFAULT_THREADS = 16;

/** Less than this is hashed sooner than a message travels. */
const SMALL_JOB_BYTES = 128 * KIB;

export function lendFrom(source: ByteSource): Lend {
  return async (offset, length, use) => use(await source.read(offset, length));
}

export function createEngine(platform: Platform): Engine {
  const { kernel, threads } = platform;
  const lenderOf = (source: ByteSource): Lend =>
    source.handle === undefined ? lendFrom(source) : platform.lenderOf(source.handle);

  // The calling thread is one of the pool's, so hashing goes on while the others start.
  const callingThread: Platform['spawn'] = (onAnswer) => ({
    post: answerInOrder(async ({ handle, job }) => {
      await platform.pause();
      return toOutcome(() => runJob(kernel, platform.lenderOf(handle), job));
    }, onAnswer),
    terminate() {},
  });
  const pool = new Pool(threads, platform.spawn, callingThread);
  // Large jobs waste the least, but every thread holds one in memory.
  const jobBytes = Math.max(2, Math.min(8, 32 / threads)) * MIB;
  // What this thread hashes in the time that others take to start.
  const worthThreads = (kernel.backend.endsWith('sha-ni') ? 64 : 16) * MIB;
  const isWorthSharing = (size: number): boolean => threads > 1 && (pool.started || size >= worthThreads);

  return {
    kernel,
    appetite: 4 * threads * jobBytes,
    prepare(size) {
      if (isWorthSharing(size)) pool.start();
    },
    async digest({ source, ...whole }) {
      const { handle } = source;
      const jobs = partsOf(whole, jobBytes);
      if (handle !== undefined && isWorthSharing(source.size) && planLength(whole.plan) >= SMALL_JOB_BYTES) {
        return joinResults(await Promise.all(jobs.map((job) => pool.run({ handle, job }))));
      }
      const results: DigestResult[] = [];
      for (const job of jobs) results.push(await runJob(kernel, lenderOf(source), job));
      return joinResults(results);
    },
    lenderOf,
    close: () => pool.close(),
  };
}
