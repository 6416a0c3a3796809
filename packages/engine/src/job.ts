import {
  concat,
  type DigestRequest,
  type DigestResult,
  itemsOf,
  type Kernel,
  type Lend,
  PLAN_WORDS,
  type Plan,
  planLength,
  SEED_BYTES,
} from '@coldseal/format';

/** Hashing that one thread does, apart from where the bytes come from. */
export type Job = Omit<DigestRequest, 'source'>;

/** The kernel interleaves epochs in threes or fours, so parts end on multiples of both where they can. */
const EPOCHS_IN_STEP = 12;

function endOfPart(plan: Plan, first: number, targetBytes: number): number {
  let end = first;
  let length = 0;
  do length += plan[PLAN_WORDS * end++];
  while (
    PLAN_WORDS * end < plan.length &&
    length < ((end - first) % EPOCHS_IN_STEP ? 1.25 : 1) * targetBytes
  );
  return end;
}

/** Cuts a job into parts of about `targetBytes`. */
export function partsOf(job: Job, targetBytes: number): Job[] {
  const count = job.plan.length / PLAN_WORDS;
  const parts: Job[] = [];
  for (let first = 0, end = 0, offset = job.offset; first < count; first = end) {
    end = endOfPart(job.plan, first, targetBytes);
    // Copies, because posting a view to a thread would copy all that lies behind it.
    const plan = job.plan.slice(first * PLAN_WORDS, end * PLAN_WORDS);
    parts.push({
      offset,
      plan,
      seeds: itemsOf(job.seeds, SEED_BYTES, first, end).slice(),
      withAnchors: job.withAnchors,
    });
    offset += planLength(plan);
  }
  return parts;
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
