import type { Bytes } from './bytes.js';
import { anchorOf, type Header } from './epoch.js';
import { sumScalars, toLittleEndian } from './group.js';
import { commitmentOf, type Descriptor, type ReferenceKey } from './key.js';
import { coverPlaces, rootSeedOf, seedNode } from './seeds.js';
import type { SignedEpoch } from './signer.js';

export const RECORD = { head: 1, umbrella: 2, invalid: 3, successor: 4, end: 5, table: 6 } as const;
export const FLAG = { count: 1, marks: 2, framing: 4, source: 8, clock: 16, link: 32 } as const;

/** What an umbrella's first epoch is compared with. */
export const BLANK_HEADER: Header = {
  epoch: 0,
  firstEntry: 0,
  count: 0,
  byteLength: 0,
  framing: 'lines',
  recordSize: 0,
  openLength: 0,
  marks: 0,
  clock: 0,
  source: '',
};

export type Precision = 'umbrella' | 'epoch';

export interface ProofEpoch {
  header: Header;
  link: boolean;
  digest: Bytes;
  anchor: number;
}

export interface Umbrella {
  chainBefore: Bytes;
  chainAfter: Bytes;
  /** `s`, as bytes so that it can be made non-canonical. */
  signature: Bytes;
  cover: Bytes[];
  startCommitment: Bytes[];
  endCommitment: Bytes[];
  epochs: ProofEpoch[];
}

export type UmbrellaRecord = Umbrella & { type: 'umbrella' | 'invalid' };
export type SuccessorRecord = Umbrella & { type: 'successor'; descriptor: Descriptor };
export type ProofRecord = UmbrellaRecord | SuccessorRecord;

export interface ProofEnd {
  nextEpoch: number;
  chain: Bytes;
  dataLength: number;
}

export interface Proof {
  version: number;
  precision: Precision;
  descriptor: Descriptor;
  device: string;
  scope: string;
  records: ProofRecord[];
  /** Follows from the records when left out. */
  end?: ProofEnd;
}

export function umbrellaOf(
  key: ReferenceKey,
  epochs: SignedEpoch[],
  isLink: (header: Header) => boolean = () => false,
): UmbrellaRecord {
  const a = epochs[0].header.epoch - key.firstEpoch;
  const b = a + epochs.length;
  return {
    type: 'umbrella',
    chainBefore: epochs[0].chainBefore,
    chainAfter: epochs[epochs.length - 1].chain,
    signature: toLittleEndian(sumScalars(epochs.map((epoch) => epoch.signature))),
    cover: coverPlaces(a, b).map((place) => seedNode(rootSeedOf(key.secret), key.depth, place)),
    startCommitment: commitmentOf(key.table, a),
    endCommitment: commitmentOf(key.table, b),
    epochs: epochs.map(({ header, digest, data }) => ({
      header: { ...header },
      link: isLink(header),
      digest,
      anchor: anchorOf(data),
    })),
  };
}

export function successorOf(
  key: ReferenceKey,
  handOver: SignedEpoch,
  descriptor: Descriptor,
): SuccessorRecord {
  return { ...umbrellaOf(key, [handOver]), type: 'successor', descriptor };
}

export function proofOf(firstKey: ReferenceKey, records: ProofRecord[], changes: Partial<Proof> = {}): Proof {
  return {
    version: 1,
    precision: 'epoch',
    descriptor: firstKey.descriptor,
    device: '',
    scope: '',
    records,
    ...changes,
  };
}

/** The epochs of the proof's range: a `successor` record only changes the key. */
export function rangeOf(records: ProofRecord[]): ProofEpoch[] {
  return records.flatMap((record) => (record.type === 'successor' ? [] : record.epochs));
}

export function endOf(records: ProofRecord[]): ProofEnd {
  const range = rangeOf(records);
  return {
    nextEpoch: (range.at(-1)?.header.epoch ?? -1) + 1,
    chain: records.findLast((record) => record.type !== 'successor')?.chainAfter ?? new Uint8Array(32),
    dataLength: range.reduce((total, { link, header }) => total + (link ? 0 : header.byteLength), 0),
  };
}
