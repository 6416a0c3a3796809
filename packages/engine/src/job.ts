import {
  type DigestRequest,
  type DigestResult,
  HASH_BYTES,
  itemsOf,
  type Kernel,
  PLAN_WORDS,
  type Plan,
  type Reader,
  SEED_BYTES,
} from '@coldseal/format';

/** Hashing that one thread does, apart from where the bytes come from. */
export type Job = Omit<DigestRequest, 'source'>;

export interface Part {
  /** Its first epoch's place in the whole. */
  first: number;
  length: number;
  job: Job;
}

/** The kernel interleaves epochs in threes or fours, so parts end on multiples of both where they can. */
const EPOCHS_IN_STEP = 12;

/** Cuts a job into parts of about `targetBytes`. */
export function* partsOf(job: Job, targetBytes: number): Generator<Part> {
  const count = job.plan.length / PLAN_WORDS;
  for (let first = 0, offset = job.offset; first < count; ) {
    let end = first;
    let length = 0;
    do length += job.plan[PLAN_WORDS * end++];
    while (end < count && length < ((end - first) % EPOCHS_IN_STEP ? 8 : 1) * targetBytes);
    // Copies, because posting a view to a thread would copy all that lies behind it.
    const plan = job.plan.slice(first * PLAN_WORDS, end * PLAN_WORDS);
    const seeds = itemsOf(job.seeds, SEED_BYTES, first, end).slice();
    yield { first, length, job: { offset, plan, seeds, withAnchors: job.withAnchors } };
    first = end;
    offset += length;
  }
}

export function emptyResult(plan: Plan): DigestResult {
  const count = plan.length / PLAN_WORDS;
  return {
    digests: new Uint8Array(count * HASH_BYTES),
    framed: new Uint8Array(count),
    anchors: new Uint32Array(count),
  };
}

export function fillResult(whole: DigestResult, first: number, part: DigestResult): void {
  whole.digests.set(part.digests, first * HASH_BYTES);
  whole.framed.set(part.framed, first);
  whole.anchors.set(part.anchors, first);
}

export async function runJob(kernel: Kernel, reader: Reader, whole: Job): Promise<DigestResult> {
  const result = emptyResult(whole.plan);
  for (const { first, length, job } of partsOf(whole, reader.chunkBytes)) {
    await reader.lend(job.offset, length, (data) => {
      const anchors = job.withAnchors ? kernel.anchorEpochs(data, job.plan) : new Uint32Array(0);
      fillResult(result, first, { ...kernel.digestEpochs(data, job.plan, job.seeds), anchors });
    });
  }
  return result;
}
