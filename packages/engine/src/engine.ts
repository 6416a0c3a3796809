import {
  type ByteSource,
  type DigestResult,
  type Engine,
  type Kernel,
  KIB,
  MIB,
  planLength,
  type Reader,
} from '@coldseal/format';
import { emptyResult, fillResult, type Job, partsOf, runJob } from './job.js';
import { Pool, type Spawn } from './pool.js';

export interface JobMessage {
  handle: NonNullable<ByteSource['handle']>;
  job: Job;
}

export interface Platform {
  kernel: Kernel;
  threads: number;
  spawn: Spawn<DigestResult>;
  readerOf(source: ByteSource): Reader;
}

/** Each thread costs about 12 MB, and storage cannot feed more than this many. */
export const MAX_DEFAULT_THREADS = 16;

const JOB_BYTES = 4 * MIB;
/** Less than this is hashed sooner than a message travels. */
const SMALL_JOB_BYTES = 128 * KIB;

export function sourceReader(source: ByteSource): Reader {
  return {
    chunkBytes: JOB_BYTES,
    lend: async (offset, length, use) => use(await source.read(offset, length)),
  };
}

export function createEngine({ kernel, threads, spawn, readerOf }: Platform): Engine {
  const pool = new Pool<JobMessage, DigestResult>(threads, spawn);
  // What this thread hashes in the time that others take to start.
  const worthThreads = (kernel.backend.endsWith('sha-ni') ? 64 : 16) * MIB;

  return {
    kernel,
    appetite: 4 * threads * JOB_BYTES,
    async digest({ source, ...whole }) {
      const { handle } = source;
      const shared = threads > 1 && (pool.started || source.size >= worthThreads);
      if (handle === undefined || !shared || planLength(whole.plan) < SMALL_JOB_BYTES) {
        return runJob(kernel, readerOf(source), whole);
      }
      const result = emptyResult(whole.plan);
      await Promise.all(
        [...partsOf(whole, JOB_BYTES)].map(async ({ first, job }) =>
          fillResult(result, first, await pool.run({ handle, job })),
        ),
      );
      return result;
    },
    readerOf,
    close: () => pool.close(),
  };
}
