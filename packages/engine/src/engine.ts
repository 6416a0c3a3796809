import {
  type ByteSource,
  type DigestResult,
  type Engine,
  type Kernel,
  KIB,
  MIB,
  planLength,
  type Reader,
  toOutcome,
} from '@coldseal/format';
import { emptyResult, fillResult, type Job, partsOf, runJob } from './job.js';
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
  readerOf(handle: Handle): Reader;
  /** Resolves once other threads' answers have had their turn. */
  pause(): Promise<void>;
}

/** Each thread costs about 12 MB, and storage cannot feed more than this many. */
export const MAX_DEFAULT_THREADS = 16;

const JOB_BYTES = 4 * MIB;
/** Less than this is hashed sooner than a message travels. */
const SMALL_JOB_BYTES = 128 * KIB;

export function sourceReader(source: ByteSource): Reader {
  return { chunkBytes: JOB_BYTES, lend: async (offset, length, use) => use(await source.read(offset, length)) };
}

export function createEngine(platform: Platform): Engine {
  const { kernel, threads } = platform;
  const readerOf = (source: ByteSource): Reader =>
    source.handle === undefined ? sourceReader(source) : platform.readerOf(source.handle);

  // The calling thread is one of the pool's, so hashing goes on while the others start.
  const callingThread: Platform['spawn'] = (onAnswer) => ({
    post: answerInOrder(async ({ handle, job }) => {
      await platform.pause();
      return toOutcome(() => runJob(kernel, platform.readerOf(handle), job));
    }, onAnswer),
    terminate() {},
  });
  const pool = new Pool(threads, platform.spawn, callingThread);
  // What this thread hashes in the time that others take to start.
  const worthThreads = (kernel.backend.endsWith('sha-ni') ? 64 : 16) * MIB;

  return {
    kernel,
    appetite: 6 * threads * JOB_BYTES,
    async digest({ source, ...whole }) {
      const { handle } = source;
      const shared = threads > 1 && (pool.started || source.size >= worthThreads);
      if (handle === undefined || !shared || planLength(whole.plan) < SMALL_JOB_BYTES) {
        return runJob(kernel, readerOf(source), whole);
      }
      const result = emptyResult(whole.plan);
      await Promise.all(
        [...partsOf(whole, JOB_BYTES)].map(async ({ first, job }) => fillResult(result, first, await pool.run({ handle, job }))),
      );
      return result;
    },
    readerOf,
    close: () => pool.close(),
  };
}
