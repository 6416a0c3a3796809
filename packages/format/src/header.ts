import type { ByteReader, ByteWriter } from './bytes.js';
import { HASH_BYTES, LIMITS } from './limits.js';

/** In the order of their codes. */
export const FRAMINGS = ['lines', 'fixed', 'prefixed'] as const;
export type Framing = (typeof FRAMINGS)[number];

export const MARK = { restart: 1, file: 2, fileStart: 4, fileEnd: 8, handover: 16 } as const;

/** How a source's bytes divide into entries. */
export interface Layout {
  framing: Framing;
  recordSize: number;
}

export const LINES: Layout = { framing: 'lines', recordSize: 0 };

/** All that is needed to hash an epoch's bytes. */
export interface Shape extends Layout {
  count: number;
  byteLength: number;
  /** The length of a last line that has no ending, or 0. */
  openLength: number;
}

export const EMPTY_SHAPE: Shape = { ...LINES, count: 0, byteLength: 0, openLength: 0 };

export interface EpochHeader extends Shape {
  epoch: number;
  firstEntry: number;
  marks: number;
  clock: number;
  source: string;
  successor: Uint8Array | undefined;
}

/** Where a log stands between two epochs. */
export interface Position {
  epoch: number;
  entry: number;
  chain: Uint8Array;
}

export const ORIGIN: Position = { epoch: 0, entry: 0, chain: new Uint8Array(HASH_BYTES) };

export function totalOf<T>(items: readonly T[], measure: (item: T) => number): number {
  return items.reduce((total, item) => total + measure(item), 0);
}

function faultOf(header: EpochHeader): string | undefined {
  const { count, byteLength, framing, recordSize, openLength, marks } = header;
  if (count > LIMITS.epochEntries) return `holds more than ${LIMITS.epochEntries} entries`;
  if (byteLength > LIMITS.epochBytes) return 'holds more than 16 MiB';
  if ((count === 0) !== (byteLength === 0)) return 'has entries without data, or data without entries';
  if ((framing === 'fixed') !== recordSize > 0 || recordSize >= 2 ** 32) return 'has a wrong record size';
  if (openLength > (framing === 'lines' ? byteLength : 0)) return 'has a wrong open length';
  if (marks >= 2 * MARK.handover) return 'has unknown marks';
  if (marks & (MARK.fileStart | MARK.fileEnd) && !(marks & MARK.file)) return 'starts or ends no file';
  if (marks & MARK.handover && count > 0) return 'is a hand-over with entries';
  if (header.clock < 0 || header.clock > LIMITS.clock) return 'has a clock out of range';
  if (!Number.isSafeInteger(header.epoch + 1) || !Number.isSafeInteger(header.firstEntry + count)) {
    return 'is numbered too high';
  }
  return undefined;
}

export function checkHeader(reader: ByteReader, header: EpochHeader): void {
  const fault = faultOf(header);
  if (fault) reader.fail(`epoch ${header.epoch} ${fault}`);
}

export function readFraming(reader: ByteReader): Framing {
  return FRAMINGS[reader.u8()] ?? reader.fail('an epoch has an unknown framing');
}

export function writeHeader(writer: ByteWriter, header: EpochHeader): void {
  writer.u64(header.epoch).u64(header.firstEntry).u16(header.count).u32(header.byteLength);
  writer.u8(FRAMINGS.indexOf(header.framing)).u32(header.recordSize).u32(header.openLength);
  writer.u8(header.marks).u64(header.clock).name(header.source);
  if (header.successor) writer.bytes(header.successor);
}

export function readHeader(reader: ByteReader): EpochHeader {
  const header: EpochHeader = {
    epoch: reader.u64(),
    firstEntry: reader.u64(),
    count: reader.u16(),
    byteLength: reader.u32(),
    framing: readFraming(reader),
    recordSize: reader.u32(),
    openLength: reader.u32(),
    marks: reader.u8(),
    clock: reader.u64(),
    source: reader.name(),
    successor: undefined,
  };
  if (header.marks & MARK.handover) header.successor = reader.bytes(HASH_BYTES);
  checkHeader(reader, header);
  return header;
}

/** How many of an epoch's first bytes its anchor covers. */
export function anchorWindow(byteLength: number): number {
  return Math.min(LIMITS.anchorWindow, 2 ** (31 - Math.clz32(byteLength)));
}
