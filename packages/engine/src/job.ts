import {
  concat,
  type DigestRequest,
  type DigestResult,
  itemsOf,
  type Kernel,
  type Lend,
  PLAN_WORDS,
  planLength,
  SEED_BYTES,
} from '@coldseal/format';

/** Hashing that one thread does, apart from where the bytes come from. */
export type Job = Omit<DigestRequest, 'source'>;

/** The kernel interleaves epochs in threes or fours, so parts end on multiples of both where they can. */
const EPOCHS_IN_STEP = 12;

/** Cuts a job into parts of about `targetBytes`. */
export function* partsOf(job: Job, targetBytes: number): Generator<Job> {
  const count = job.plan.length / PLAN_WORDS;
  for (let first = 0, offset = job.offset; first < count; ) {
    let end = first;
    let length = 0;
    do length += job.plan[PLAN_WORDS * end++];
    while (end < count && length < ((end - first) % EPOCHS_IN_STEP ? 1.25 : 1) * targetBytes);
    // Copies, because posting a view to a thread would copy all that lies behind it.
    const plan = job.plan.slice(first * PLAN_WORDS, end * PLAN_WORDS);
    const seeds = itemsOf(job.seeds, SEED_BYTES, first, end).slice();
    yield { offset, plan, seeds, withAnchors: job.withAnchors };
    first = end;
    offset += length;
  }
}

export function joinResults(results: DigestResult[]): DigestResult {
  if (results.length === 1) return results[0];
  return {
    digests: concat(results.map(({ digests }) => digests)),
    framed: concat(results.map(({ framed }) => framed)),
    anchors: Uint32Array.from(results.flatMap(({ anchors }) => [...anchors])),
  };
}

export function runJob(
  kernel: Kernel,
  lend: Lend,
  { offset, plan, seeds, withAnchors }: Job,
): Promise<DigestResult> {
  return lend(offset, planLength(plan), (data) => ({
    ...kernel.digestEpochs(data, plan, seeds),
    anchors: withAnchors ? kernel.anchorEpochs(data, plan) : new Uint32Array(plan.length / PLAN_WORDS),
  }));
}
