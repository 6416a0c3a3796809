import { ByteWriter, concat, equalBytes, itemsOf } from './bytes.js';
import { type EpochHeader, type Position, writeHeader } from './header.js';
import type { Kernel } from './kernel.js';
import type { Key } from './key.js';
import { DEFAULTS, HASH_BYTES, SEED_BYTES } from './limits.js';
import { coverIndices, seedsFromCover } from './seeds.js';
import type { CommitmentTable } from './table.js';

export interface StoredEpoch extends EpochHeader {
  /** Its data is not in the file; its digest stands in. */
  link: boolean;
  anchor: number;
}

export interface Umbrella {
  key: Key;
  epochs: StoredEpoch[];
  /** One for each epoch. At `umbrella` precision only those of links are known. */
  digests: Uint8Array;
  chainBefore: Uint8Array;
  chainAfter: Uint8Array;
  signature: Uint8Array;
  cover: Uint8Array;
  commitmentBefore: Uint8Array;
  commitmentAfter: Uint8Array;
}

/** Consecutive epochs of one key, each with its own signature. */
export interface SignedRun {
  epochs: StoredEpoch[];
  digests: Uint8Array;
  signatures: Uint8Array;
  chainBefore: Uint8Array;
  chainAfter: Uint8Array;
  /** The seed-tree node that the epoch with this index disclosed. */
  disclosed(index: number): Uint8Array;
}

/** The umbrella's indices in its key: `[from, to)`. */
export function indicesOf({ key, epochs }: Pick<Umbrella, 'key' | 'epochs'>): [from: number, to: number] {
  const from = epochs[0].epoch - key.firstEpoch;
  return [from, from + epochs.length];
}

export function startOf({ epochs, chainBefore }: Umbrella): Position {
  return { epoch: epochs[0].epoch, entry: epochs[0].firstEntry, chain: chainBefore };
}

export function endOf({ epochs, chainAfter }: Umbrella): Position {
  const last = epochs[epochs.length - 1];
  return { epoch: last.epoch + 1, entry: last.firstEntry + last.count, chain: chainAfter };
}

export function samePosition(a: Position, b: Position): boolean {
  return a.epoch === b.epoch && a.entry === b.entry && equalBytes(a.chain, b.chain);
}

/** The bytes that these epochs take in the data file. */
export function dataLengthOf(epochs: readonly StoredEpoch[]): number {
  let length = 0;
  for (const epoch of epochs) if (!epoch.link) length += epoch.byteLength;
  return length;
}

export function seedsOf(kernel: Kernel, umbrella: Pick<Umbrella, 'key' | 'epochs' | 'cover'>): Uint8Array {
  return seedsFromCover(kernel, umbrella.cover, ...indicesOf(umbrella));
}

/** Each epoch's chain value, recomputed over `digests`. */
export function chainsOf(
  kernel: Kernel,
  { key, epochs, chainBefore }: Pick<Umbrella, 'key' | 'epochs' | 'chainBefore'>,
  digests: Uint8Array,
): Uint8Array {
  const headers = new ByteWriter(epochs.length * 64);
  const ends = new Uint32Array(epochs.length);
  for (let i = 0; i < epochs.length; i++) {
    writeHeader(headers, epochs[i]);
    ends[i] = headers.length;
  }
  return kernel.chain(key.id, chainBefore, headers.finish(), ends, digests);
}

export function lastChain(chains: Uint8Array): Uint8Array {
  return chains.slice(-HASH_BYTES);
}

/** How many epochs an umbrella that reaches this index can still take. */
export function umbrellaRoom(index: number): number {
  return DEFAULTS.umbrellaEpochs - (index % DEFAULTS.umbrellaEpochs);
}

export function coverOf(from: number, to: number, disclosed: (index: number) => Uint8Array): Uint8Array {
  return concat(coverIndices(from, to).map(disclosed));
}

/** Folds the signatures of a run into one. */
export async function foldRun(kernel: Kernel, table: CommitmentTable, run: SignedRun): Promise<Umbrella> {
  const { epochs, digests, chainBefore, chainAfter } = run;
  const [from, to] = indicesOf({ key: table.key, epochs });
  return {
    key: table.key,
    epochs,
    digests,
    chainBefore,
    chainAfter,
    signature: kernel.sumScalars(run.signatures),
    cover: coverOf(from, to, run.disclosed),
    commitmentBefore: await table.commitment(from),
    commitmentAfter: await table.commitment(to),
  };
}

/** One umbrella for two, if they are neighbours within the same 256 epochs. */
export function joinUmbrellas(kernel: Kernel, first: Umbrella, second: Umbrella): Umbrella | undefined {
  if (!equalBytes(first.key.id, second.key.id) || !samePosition(endOf(first), startOf(second)))
    return undefined;
  const [from] = indicesOf(first);
  const [, to] = indicesOf(second);
  if (to - from > umbrellaRoom(from)) return undefined;

  const nodes = new Map<number, Uint8Array>();
  for (const part of [first, second]) {
    for (const [n, index] of coverIndices(...indicesOf(part)).entries()) {
      nodes.set(index, itemsOf(part.cover, SEED_BYTES, n));
    }
  }
  const joined: Umbrella = {
    ...first,
    epochs: [...first.epochs, ...second.epochs],
    digests: concat([first.digests, second.digests]),
    chainAfter: second.chainAfter,
    signature: kernel.sumScalars(concat([first.signature, second.signature])),
    // The cover of the whole takes only nodes from the covers of its parts.
    cover: coverOf(from, to, (index) => nodes.get(index) as Uint8Array),
    commitmentAfter: second.commitmentAfter,
  };
  // A faulty signer could disclose a parent that contradicts its children. Both parts would hold
  // alone, and the joined umbrella would not.
  const seedsAgree = equalBytes(
    seedsOf(kernel, joined),
    concat([seedsOf(kernel, first), seedsOf(kernel, second)]),
  );
  return seedsAgree ? joined : undefined;
}
