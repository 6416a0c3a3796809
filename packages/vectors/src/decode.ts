import { crc32 } from 'node:zlib';
import { type Bytes, concat, sameBytes, u8, u32, utf8 } from './bytes.js';
import { encodeEndBody } from './encode.js';
import { FRAMINGS, type Header, hasMark, MARK } from './epoch.js';
import { fromLittleEndian, ORDER, Point } from './group.js';
import { type Descriptor, depthOf } from './key.js';
import {
  BLANK_HEADER,
  endOf,
  FLAG,
  type Precision,
  type Proof,
  type ProofEpoch,
  type ProofRecord,
  RECORD,
  type Umbrella,
} from './proof.js';
import { demand, Malformed, Reader } from './reader.js';
import { coverPlaces } from './seeds.js';

function readRecord(file: Reader): { type: number; body: Reader } {
  const type = file.unsigned(1);
  const length = file.unsigned(4);
  demand(length <= 4 * 2 ** 20, 'a body of at most 4 MiB');
  const body = file.bytes(length);
  demand(file.unsigned(4) === crc32(concat([u8(type), u32(length), body])), 'a matching checksum');
  return { type, body: new Reader(body) };
}

function readPoint(body: Reader): Bytes {
  const point = body.bytes(32);
  try {
    Point.fromBytes(point);
  } catch {
    throw new Malformed('Expected a canonical point');
  }
  return point;
}

function readDescriptor(body: Reader): Descriptor {
  const label = body.bytes(32);
  demand(body.unsigned(1) === 1 && body.unsigned(1) === 1, 'a known scheme and suite');
  const capacity = body.unsigned(4);
  demand(capacity >= 2 && capacity <= 2 ** 22, 'a capacity of 2 to 2^22');
  const publicPoint = readPoint(body);
  demand(publicPoint.some(Boolean), 'a public point other than the identity');
  return { label, capacity, publicPoint, tableRoot: body.bytes(32) };
}

function checkHeader(header: Header): void {
  const { count, byteLength, framing, recordSize, openLength, marks, clock } = header;
  demand(Number.isSafeInteger(header.epoch) && Number.isSafeInteger(header.firstEntry), 'numbers below 2^53');
  demand(count < 2 ** 16 && byteLength <= 2 ** 24 && (count === 0) === (byteLength === 0), 'a possible size');
  demand(framing && recordSize < 2 ** 32 && (framing === 'fixed') === recordSize > 0, 'a known framing');
  demand(openLength <= (framing === 'lines' ? byteLength : 0), 'a possible open entry');
  demand(
    marks < 32 && (hasMark(header, MARK.sealed) || !hasMark(header, MARK.start | MARK.end)),
    'known marks',
  );
  demand(count === 0 || !hasMark(header, MARK.handOver), 'no entries in a hand-over');
  demand(clock >= 0 && clock < 2 ** 48, 'a clock below 2^48');
}

/** A digest or anchor that the proof does not store is left empty or 0. */
function readEpoch(body: Reader, inherited: Header, precision: Precision): ProofEpoch {
  const { successor: _, ...kept } = inherited;
  const header: Header = kept;
  const flags = body.unsigned(1);
  demand(flags < 64, 'known flags');
  if (flags & FLAG.count) header.count = body.varint();
  if (flags & FLAG.marks) [header.marks, header.openLength] = [body.unsigned(1), body.varint()];
  if (flags & FLAG.framing) [header.framing, header.recordSize] = [FRAMINGS[body.unsigned(1)], body.varint()];
  if (flags & FLAG.source) header.source = body.name();
  if (flags & FLAG.clock) {
    const change = body.varint();
    header.clock += change % 2 ? -(change + 1) / 2 : change / 2;
  }
  header.byteLength = body.varint();
  if (hasMark(header, MARK.handOver)) header.successor = body.bytes(32);
  checkHeader(header);
  const link = (flags & FLAG.link) !== 0;
  const digest = body.bytes(link || precision === 'epoch' ? 32 : 0);
  return { header, link, digest, anchor: !link && precision === 'epoch' ? body.unsigned(4) : 0 };
}

function readUmbrella(body: Reader, capacity: number, firstEpoch: number, precision: Precision): Umbrella {
  let next = { ...BLANK_HEADER, epoch: body.varint(), firstEntry: body.varint() };
  const length = body.varint();
  const a = next.epoch - firstEpoch;
  const b = a + length;
  demand(length >= 1 && length <= 4096 && a >= 0 && b <= capacity, 'epochs that the key can sign');
  const [chainBefore, chainAfter, signature] = [body.bytes(32), body.bytes(32), body.bytes(32)];
  demand(fromLittleEndian(signature) < ORDER, 'a canonical scalar');
  const cover = coverPlaces(a, b).map(() => body.bytes(16));
  const [startCommitment, endCommitment] = [a, b].map((k) =>
    k === 0 ? [] : [readPoint(body), ...Array.from({ length: depthOf(capacity) }, () => body.bytes(32))],
  );
  const epochs = Array.from({ length }, () => {
    const epoch = readEpoch(body, next, precision);
    next = { ...epoch.header, epoch: next.epoch + 1, firstEntry: next.firstEntry + epoch.header.count };
    return epoch;
  });
  if (precision === 'umbrella') body.unsigned(4);
  return { chainBefore, chainAfter, signature, cover, startCommitment, endCommitment, epochs };
}

/** Throws `Malformed` if the proof does not parse, or disagrees with its `end`. */
export function decodeProof(bytes: Uint8Array): Proof {
  const file = new Reader(bytes);
  demand(
    sameBytes(file.bytes(11), utf8('CSEALPRF\x01\x01\x01')),
    'a proof of a known version, scheme and suite',
  );
  const precision = (['umbrella', 'epoch'] as const)[file.unsigned(1) - 1];
  demand(precision, 'a known precision');

  const head = readRecord(file);
  demand(head.type === RECORD.head, 'a head');
  const [descriptor, device, scope] = [readDescriptor(head.body), head.body.name(), head.body.name()];
  demand(head.body.done, 'nothing after the last field');

  const records: ProofRecord[] = [];
  let { capacity } = descriptor;
  let firstEpoch = 0;
  for (;;) {
    const { type, body } = readRecord(file);
    if (type === RECORD.end) {
      const end = encodeEndBody(endOf(records));
      demand(sameBytes(body.bytes(end.length), end) && body.done && file.done, 'an end that agrees');
      return { version: 1, precision, descriptor, device, scope, records };
    }
    if (type === RECORD.successor) {
      const handOver = readUmbrella(body, capacity, firstEpoch, 'umbrella');
      const [{ header, link }, ...others] = handOver.epochs;
      demand(header.successor && !link && others.length === 0, 'one hand-over');
      const successor = readDescriptor(body);
      records.push({ ...handOver, type: 'successor', descriptor: successor });
      capacity = successor.capacity;
      firstEpoch = header.epoch + 1;
    } else {
      const umbrella = readUmbrella(body, capacity, firstEpoch, precision);
      demand(
        type === RECORD.umbrella || (type === RECORD.invalid && umbrella.epochs.length === 1),
        'an umbrella',
      );
      records.push({ ...umbrella, type: type === RECORD.umbrella ? 'umbrella' : 'invalid' });
    }
    demand(body.done, 'nothing after the last field');
  }
}
