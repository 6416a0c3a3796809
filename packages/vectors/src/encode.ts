import { crc32 } from 'node:zlib';
import { type Bytes, concat, name, u8, u16, u32, u64, utf8, varint } from './bytes.js';
import { FRAMINGS, type Header } from './epoch.js';
import { type Descriptor, encodeDescriptor, type ReferenceKey } from './key.js';
import {
  BLANK_HEADER,
  endOf,
  FLAG,
  type Precision,
  type Proof,
  type ProofEnd,
  type ProofEpoch,
  type ProofRecord,
  RECORD,
  type SuccessorRecord,
  type Umbrella,
} from './proof.js';
import type { SignedEpoch } from './signer.js';

function preamble(magic: string, precision: number, version = 1): Bytes {
  return concat([utf8(magic), u8(version), u8(1), u8(1), u8(precision)]);
}

function framed(type: number, body: Bytes[]): Bytes {
  const content = concat(body);
  const covered = concat([u8(type), u32(content.length), content]);
  return concat([covered, u32(crc32(covered))]);
}

function encodeEpoch(
  { header, link, digest, anchor }: ProofEpoch,
  before: Header,
  precision: Precision,
): Bytes {
  let flags = link ? FLAG.link : 0;
  const fields: Bytes[] = [];
  const ifChanged = (flag: number, keys: (keyof Header)[], ...encoded: Bytes[]) => {
    if (keys.every((key) => header[key] === before[key])) return;
    flags |= flag;
    fields.push(...encoded);
  };
  const step = header.clock - before.clock;
  ifChanged(FLAG.count, ['count'], varint(header.count));
  ifChanged(FLAG.marks, ['marks', 'openLength'], u8(header.marks), varint(header.openLength));
  ifChanged(
    FLAG.framing,
    ['framing', 'recordSize'],
    u8(FRAMINGS.indexOf(header.framing)),
    varint(header.recordSize),
  );
  ifChanged(FLAG.source, ['source'], name(header.source));
  ifChanged(FLAG.clock, ['clock'], varint(step >= 0 ? 2 * step : -2 * step - 1));
  fields.push(varint(header.byteLength));
  if (header.successor) fields.push(header.successor);
  if (link) fields.push(digest);
  else if (precision === 'epoch') fields.push(digest, u32(anchor));
  return concat([u8(flags), ...fields]);
}

function encodeUmbrella(umbrella: Umbrella, precision: Precision): Bytes {
  const { epochs } = umbrella;
  const firstWithData = epochs.find(({ link, header }) => !link && header.byteLength > 0);
  return concat([
    varint(epochs[0].header.epoch),
    varint(epochs[0].header.firstEntry),
    varint(epochs.length),
    umbrella.chainBefore,
    umbrella.chainAfter,
    umbrella.signature,
    ...umbrella.cover,
    ...umbrella.startCommitment,
    ...umbrella.endCommitment,
    ...epochs.map((epoch, at) => encodeEpoch(epoch, epochs[at - 1]?.header ?? BLANK_HEADER, precision)),
    ...(precision === 'umbrella' ? [u32(firstWithData?.anchor ?? 0)] : []),
  ]);
}

function encodeRecord(record: ProofRecord, precision: Precision): Bytes {
  if (record.type !== 'successor') return framed(RECORD[record.type], [encodeUmbrella(record, precision)]);
  return framed(RECORD.successor, [encodeUmbrella(record, 'umbrella'), encodeDescriptor(record.descriptor)]);
}

export function encodeEndBody({ nextEpoch, chain, dataLength }: ProofEnd): Bytes {
  return concat([u64(nextEpoch), chain, u64(dataLength)]);
}

export function encodeProof(proof: Proof): Bytes {
  return concat([
    preamble('CSEALPRF', proof.precision === 'umbrella' ? 1 : 2, proof.version),
    framed(RECORD.head, [encodeDescriptor(proof.descriptor), name(proof.device), name(proof.scope)]),
    ...proof.records.map((record) => encodeRecord(record, proof.precision)),
    framed(RECORD.end, [encodeEndBody(proof.end ?? endOf(proof.records))]),
  ]);
}

/** For a successor, `first` is the log's first key and `successors` lead from it to `key`. */
export function encodePublicKey(
  key: ReferenceKey,
  first: Descriptor = key.descriptor,
  successors: SuccessorRecord[] = [],
): Bytes {
  return concat([
    preamble('CSEALPUB', 1),
    framed(RECORD.head, [encodeDescriptor(first), name(''), name('')]),
    ...successors.map((record) => encodeRecord(record, 'umbrella')),
    framed(RECORD.table, []),
    ...key.table.levels[Math.min(8, key.depth)],
    ...key.table.points.slice(1),
  ]);
}

export function encodeUpload(keyId: Uint8Array, epochs: SignedEpoch[]): Bytes {
  return concat([
    preamble('CSEALUPL', 0),
    keyId,
    u16(epochs.length),
    ...epochs.flatMap((epoch) => [epoch.headerBytes, epoch.chainBefore, epoch.disclosed, epoch.signature]),
    ...epochs.map((epoch) => epoch.data),
  ]);
}
