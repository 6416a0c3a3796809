// A proof grows under a temporary name, and takes its own only when it is whole.
import { open, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { about, type Chunks, renameDurably, using, writeAll, writeDurably } from '@coldseal/engine/node';
import {
  bytesSource,
  concat,
  type Engine,
  encodeProofEnd,
  MIB,
  NO_BYTES,
  toHex,
  totalOf,
} from '@coldseal/format';
import { type SealedPiece, sealPieces } from '../seal.js';
import type { ProofDraft } from './key-codec.js';
import type { KeyFile } from './key-file.js';

/** About 23 million entries share one commit. */
const COMMIT_BYTES = 4 * MIB;

function pathOf(key: KeyFile, { proofPath }: Pick<ProofDraft, 'proofPath'>): string {
  return join(dirname(proofPath), `${basename(proofPath).slice(0, 50)}.${toHex(key.keyId).slice(0, 8)}.part`);
}

/** Writes the committed records into the draft. Doing it again changes nothing. */
async function deliver(key: KeyFile, draft: ProofDraft): Promise<void> {
  const path = pathOf(key, draft);
  const end = draft.ended
    ? encodeProofEnd({ ...key.signer.state.next, dataLength: draft.dataLength })
    : NO_BYTES;
  const bytes = concat([key.undelivered, end]);
  await using(open(path, 'r+'), async (file) => {
    await writeAll(file, bytes, draft.offset);
    await file.truncate(draft.offset + bytes.length);
    await file.sync();
  }).catch((error) => Promise.reject(about(draft.proofPath, error)));
  if (draft.ended) await renameDurably(path, draft.proofPath);
}

function forgetDraft(key: KeyFile): Promise<void> {
  return key.commit({ ...key.progress, draft: undefined });
}

async function append(
  key: KeyFile,
  start: ProofDraft,
  pieces: AsyncIterable<SealedPiece>,
  dataBefore = 0,
): Promise<void> {
  let { offset } = start;
  let held: Uint8Array[] = [];
  for await (const piece of pieces) {
    held.push(piece.records);
    if (!piece.last && !piece.handedOver && totalOf(held, ({ length }) => length) < COMMIT_BYTES) continue;
    const draft = { ...start, offset, dataLength: dataBefore + piece.offset, ended: piece.last };
    await key.commit({ ...key.progress, draft }, concat(held));
    await deliver(key, draft);
    offset += key.undelivered.length;
    held = [];
  }
  await forgetDraft(key);
}

/** Writes a proof that begins with `opening` and goes on with `pieces`, which are signed on demand. */
export async function writeProof(
  key: KeyFile,
  target: Pick<ProofDraft, 'proofPath' | 'name' | 'layout' | 'precision'>,
  mode: number,
  opening: Chunks,
  pieces: AsyncIterable<SealedPiece>,
): Promise<void> {
  const path = pathOf(key, target);
  await writeDurably(path, opening, { mode }).catch((error) =>
    Promise.reject(about(target.proofPath, error)),
  );
  try {
    await append(key, { ...target, offset: (await stat(path)).size, dataLength: 0, ended: false }, pieces);
  } catch (error) {
    // Once the key file refers to the draft, the next run completes it.
    if (!key.mayHaveDraft) await rm(path, { force: true });
    throw error;
  }
}

/** The file whose seal was interrupted. Its proof can only go on while the key signs nothing else. */
export function interruptedFile(key: KeyFile): string | undefined {
  return key.progress.draft?.proofPath.replace(/\.proof$/, '');
}

/** Completes the proof of a seal that was interrupted, over the entries that it had signed. */
export async function finishInterruptedSeal(key: KeyFile, engine: Engine): Promise<void> {
  const { draft } = key.progress;
  if (!draft) return;
  const size = await stat(pathOf(key, draft)).then(
    (stats) => stats.size,
    (error) => (error.code === 'ENOENT' ? -1 : Promise.reject(error)),
  );
  // The draft already has its final name, or someone deleted it.
  if (size < draft.offset) {
    await forgetDraft(key);
    return;
  }
  await deliver(key, draft);
  if (draft.ended) {
    await forgetDraft(key);
  } else {
    const endMark = sealPieces({
      ...draft,
      engine,
      signer: key.signer,
      data: bytesSource(NO_BYTES),
      resumeAt: 0,
    });
    await append(key, { ...draft, offset: draft.offset + key.undelivered.length }, endMark, draft.dataLength);
  }
}
