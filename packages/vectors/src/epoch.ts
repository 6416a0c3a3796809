import { type Bytes, concat, half, hash, name, u8, u16, u32, u64 } from './bytes.js';

/** In the order of their codes. */
export const FRAMINGS = ['lines', 'fixed', 'prefixed'] as const;
export type Framing = (typeof FRAMINGS)[number];

export const MARK = { restart: 1, sealed: 2, start: 4, end: 8, handOver: 16 } as const;
export const NEWLINE = 0x0a;

export interface Shape {
  framing: Framing;
  recordSize: number;
  count: number;
  byteLength: number;
  openLength: number;
}

export interface Header extends Shape {
  epoch: number;
  firstEntry: number;
  marks: number;
  clock: number;
  source: string;
  successor?: Bytes;
}

export const hasMark = (header: Pick<Header, 'marks'>, mark: number): boolean => (header.marks & mark) !== 0;

/** The entries of an epoch, or undefined if the data does not fit the shape. */
export function splitEntries(shape: Shape, data: Uint8Array): Uint8Array[] | undefined {
  if (data.length !== shape.byteLength) return undefined;
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const closedLength = data.length - shape.openLength;
  const entries: Uint8Array[] = [];
  for (let start = 0, end = 0; start < closedLength; start = end) {
    if (shape.framing === 'lines') end = data.indexOf(NEWLINE, start) + 1;
    else if (shape.framing === 'fixed') end = start + shape.recordSize;
    else if (start + 4 <= closedLength) end = start + 4 + view.getUint32(start);
    if (end <= start || end > closedLength) return undefined;
    entries.push(data.subarray(shape.framing === 'prefixed' ? start + 4 : start, end));
  }
  if (shape.openLength > 0) {
    if (data.includes(NEWLINE, closedLength)) return undefined;
    entries.push(data.subarray(closedLength));
  }
  return entries.length === shape.count ? entries : undefined;
}

export function joinEntries(framing: Framing, entries: Uint8Array[]): Bytes {
  return concat(framing === 'prefixed' ? entries.flatMap((entry) => [u32(entry.length), entry]) : entries);
}

export function shapeOf(framing: Framing, entries: Uint8Array[], recordSize = 0): Shape {
  const prefixLength = framing === 'prefixed' ? 4 : 0;
  const last = entries.at(-1);
  return {
    framing,
    recordSize,
    count: entries.length,
    byteLength: entries.reduce((total, entry) => total + prefixLength + entry.length, 0),
    openLength: framing === 'lines' && last && last.at(-1) !== NEWLINE ? last.length : 0,
  };
}

export function encodeHeader(header: Header): Bytes {
  return concat([
    u64(header.epoch),
    u64(header.firstEntry),
    u16(header.count),
    u32(header.byteLength),
    u8(FRAMINGS.indexOf(header.framing)),
    u32(header.recordSize),
    u32(header.openLength),
    u8(header.marks),
    u64(header.clock),
    name(header.source),
    header.successor ?? new Uint8Array(),
  ]);
}

export function digestOf(seed: Uint8Array, entries: Uint8Array[]): Bytes {
  const leaves = entries.map((entry, j) => hash(0x02, half(hash(0x01, seed, u16(j >> 1)), j), entry));
  return hash(0x04, hash(0x03, seed), concat(leaves));
}

export function chainOf(
  keyId: Uint8Array,
  header: Header,
  chainBefore: Uint8Array,
  digest: Uint8Array,
): Bytes {
  return hash(0x05, keyId, encodeHeader(header), chainBefore, digest);
}

export function anchorOf(data: Uint8Array): number {
  let window = 65_536;
  while (window > data.length) window >>= 1;
  return data.subarray(0, window).reduce((value, byte) => (Math.imul(value, 0x9e3779b1) + byte) >>> 0, 0);
}
