import type { api } from '@coldseal/client';
import { using } from '@coldseal/engine/node';
import {
  ColdsealError,
  chainsOf,
  decodeUpload,
  endOf,
  equalBytes,
  HASH_BYTES,
  itemsOf,
  type Lineage,
  openPublicKey,
  samePosition,
  startOf,
  toHex,
} from '@coldseal/format';
import { umbrellaHolds } from '@coldseal/verify';
import type { NewSegment, SegmentKind } from '../catalogue/catalogue.js';
import { factsOf } from '../segment-facts.js';
import { keyPath, newSegmentPath, openRequired, proofPath, removeSegment } from '../storage/layout.js';
import { encodeStoredProof, readStoredProof } from '../stored-proof.js';
import type { JobContext } from './context.js';
import { type Part, sortUpload } from './sort-upload.js';

export interface UploadJob {
  device: string;
  upload: Uint8Array;
  /** The device's segments, of any kind, that share epoch numbers with the upload. */
  known: NewSegment[];
}

/** Whether a valid part ends on the chain value that `held` has there, and so repeats it. */
async function repeats(
  { engine, storage }: JobContext,
  { umbrella }: Part,
  held: NewSegment,
): Promise<boolean> {
  const end = endOf(umbrella);
  if (end.epoch === held.facts.end.epoch) return toHex(end.chain) === held.facts.end.chain;
  const stored = (await readStoredProof(storage, held)).umbrellas.find(
    (one) => endOf(one).epoch >= end.epoch,
  );
  // A doctored proof must not make an honest device look cloned.
  if (!stored || !umbrellaHolds(engine.kernel, stored, stored.digests)) {
    throw new ColdsealError(
      'unreadable',
      `${proofPath(held.path)} is damaged, so this upload cannot be compared with it.`,
    );
  }
  const chains = chainsOf(engine.kernel, stored, stored.digests);
  return equalBytes(end.chain, itemsOf(chains, HASH_BYTES, end.epoch - 1 - startOf(stored).epoch));
}

async function store(
  { storage }: JobContext,
  device: string,
  lineage: Lineage,
  kind: SegmentKind,
  parts: Part[],
): Promise<NewSegment> {
  const umbrellas = parts.map(({ umbrella }) => umbrella);
  const facts = factsOf(umbrellas);
  const path = newSegmentPath(
    kind === 'inbox' ? 'inbox' : 'set-aside',
    device,
    facts.start.epoch,
    facts.framing,
  );
  const writes = await Promise.allSettled([
    storage.put(
      path,
      parts.map(({ data }) => data),
    ),
    storage.put(proofPath(path), [
      encodeStoredProof(device, kind === 'invalid' ? 'invalid' : 'umbrella', { lineage, umbrellas }),
    ]),
  ]);
  const failed = writes.find((write) => write.status === 'rejected');
  if (failed) {
    await removeSegment(storage, path).catch(() => {});
    throw failed.reason;
  }
  return { kind, path, facts };
}

/** Checks an upload and stores what is new. Nothing counts until the catalogue has the segments. */
export async function storeUpload(
  context: JobContext,
  { device, upload: bytes, known }: UploadJob,
): Promise<{ receipt: api.Receipt; segments: NewSegment[] }> {
  const upload = decodeUpload(bytes);
  const heldAt = (epoch: number): NewSegment | undefined =>
    known.find(
      ({ kind, facts }) =>
        (kind === 'inbox' || kind === 'archived') && facts.start.epoch <= epoch && epoch < facts.end.epoch,
    );

  const path = keyPath(toHex(upload.keyId));
  const { lineage, parts } = await using(openRequired(context.storage, path), async (source) => {
    const publicKey = await openPublicKey(context.engine.kernel, source);
    return {
      lineage: publicKey.lineage,
      parts: await sortUpload(context.engine, publicKey.table, upload, heldAt),
    };
  }).catch((error) => {
    if (!(error instanceof ColdsealError)) throw error;
    throw new ColdsealError(
      'unreadable',
      `The service cannot use its ${path}. ${error.message} Enrolling the device again restores it.`,
    );
  });

  const receipt: api.Receipt = { accepted: 0, duplicate: 0, invalid: [], forked: [] };
  const groups: { kind: SegmentKind; parts: Part[] }[] = [];
  for (const part of parts) {
    const { epochs, chainAfter } = part.umbrella;
    const held = heldAt(epochs[0].epoch);
    if (part.holds && !held) {
      receipt.accepted += epochs.length;
      const last = groups.at(-1);
      const previous = last?.kind === 'inbox' ? last.parts.at(-1) : undefined;
      if (last && previous && samePosition(endOf(previous.umbrella), startOf(part.umbrella)))
        last.parts.push(part);
      else groups.push({ kind: 'inbox', parts: [part] });
    } else if (part.holds && held && (await repeats(context, part, held))) {
      receipt.duplicate += epochs.length;
    } else {
      const kind = part.holds ? 'forked' : 'invalid';
      receipt[kind].push(...epochs.map(({ epoch }) => epoch));
      const keptBefore = known.some(
        (segment) => segment.kind === kind && segment.facts.end.chain === toHex(chainAfter),
      );
      if (!keptBefore) groups.push({ kind, parts: [part] });
    }
  }

  const segments: NewSegment[] = [];
  try {
    for (const group of groups) segments.push(await store(context, device, lineage, group.kind, group.parts));
  } catch (error) {
    for (const segment of segments) await removeSegment(context.storage, segment.path);
    throw error;
  }
  return { receipt, segments };
}
