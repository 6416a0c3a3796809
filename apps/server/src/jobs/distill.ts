import { ColdsealError, chunksOf, joinUmbrellas, type Umbrella } from '@coldseal/format';
import type { NewSegment } from '../catalogue/catalogue.js';
import { factsOf } from '../segment-facts.js';
import { openRequired, proofPath } from '../storage/layout.js';
import type { Storage } from '../storage/storage.js';
import { encodeStoredProof, readStoredProof, type StoredProof } from '../stored-proof.js';
import { checkSegment } from './check-segment.js';
import type { JobContext, Owner } from './context.js';

export interface DistillJob {
  owner: Owner;
  /** Inbox pieces of one key that follow on from each other. */
  pieces: NewSegment[];
  path: string;
}

async function* dataOf(storage: Storage, pieces: NewSegment[]): AsyncGenerator<Uint8Array> {
  for (const { path } of pieces) {
    const data = await openRequired(storage, path);
    try {
      yield* chunksOf(data);
    } finally {
      await data.close();
    }
  }
}

async function joinProofs({ engine, storage }: JobContext, pieces: NewSegment[]): Promise<StoredProof> {
  const proofs: StoredProof[] = [];
  for (const piece of pieces) proofs.push(await readStoredProof(storage, piece));
  const umbrellas: Umbrella[] = [];
  for (const next of proofs.flatMap((proof) => proof.umbrellas)) {
    const last = umbrellas.at(-1);
    const joined = last && joinUmbrellas(engine.kernel, last, next);
    if (joined) umbrellas.pop();
    umbrellas.push(joined ?? next);
  }
  return { lineage: proofs[0].lineage, umbrellas };
}

/**
 * Writes the pieces as one segment, and reads it back. Gives nothing unless that is intact: folding a
 * damaged piece in would cost its neighbours their proof.
 */
export async function distill(
  context: JobContext,
  { owner, pieces, path }: DistillJob,
): Promise<NewSegment | undefined> {
  try {
    const proof = await joinProofs(context, pieces);
    await context.storage.put(path, dataOf(context.storage, pieces));
    await context.storage.put(proofPath(path), [encodeStoredProof(owner.name, 'umbrella', proof)]);
    const segment: NewSegment = { kind: 'archived', path, facts: factsOf(proof.umbrellas) };
    const { check } = await checkSegment(context, { owner, segment, firstUmbrella: 0 });
    return check.findings.length === 0 ? { ...segment, check } : undefined;
  } catch (error) {
    if (error instanceof ColdsealError && error.code === 'unreadable') return undefined;
    throw error;
  }
}
