import { type ByteReader, type ByteWriter, itemsOf } from './bytes.js';
import { checkHeader, EMPTY_SHAPE, FRAMINGS, MARK, readFraming } from './header.js';
import type { Key } from './key.js';
import { HASH_BYTES, LIMITS, SEED_BYTES } from './limits.js';
import type { Precision } from './preamble.js';
import { coverIndices } from './seeds.js';
import { commitmentBytes } from './table.js';
import type { StoredEpoch, Umbrella } from './umbrella.js';

const FLAG = { count: 1, marks: 2, layout: 4, source: 8, clock: 16, link: 32 } as const;

type Inherited = Omit<StoredEpoch, 'epoch' | 'firstEntry' | 'successor' | 'link' | 'anchor'>;
const BEFORE_FIRST: Inherited = { ...EMPTY_SHAPE, marks: 0, clock: 0, source: '' };

/** The epoch whose anchor an umbrella keeps at `umbrella` precision. */
export function firstWithData(epochs: readonly StoredEpoch[]): StoredEpoch | undefined {
  return epochs.find((epoch) => !epoch.link && epoch.byteLength > 0);
}

function writeEpoch(writer: ByteWriter, epoch: StoredEpoch, before: Inherited): void {
  const step = epoch.clock - before.clock;
  const flags =
    (epoch.count !== before.count ? FLAG.count : 0) |
    (epoch.marks !== before.marks || epoch.openLength !== before.openLength ? FLAG.marks : 0) |
    (epoch.framing !== before.framing || epoch.recordSize !== before.recordSize ? FLAG.layout : 0) |
    (epoch.source !== before.source ? FLAG.source : 0) |
    (step !== 0 ? FLAG.clock : 0) |
    (epoch.link ? FLAG.link : 0);
  writer.u8(flags);
  if (flags & FLAG.count) writer.varint(epoch.count);
  if (flags & FLAG.marks) writer.u8(epoch.marks).varint(epoch.openLength);
  if (flags & FLAG.layout) writer.u8(FRAMINGS.indexOf(epoch.framing)).varint(epoch.recordSize);
  if (flags & FLAG.source) writer.name(epoch.source);
  if (flags & FLAG.clock) writer.varint(step > 0 ? 2 * step : -2 * step - 1);
  writer.varint(epoch.byteLength);
  if (epoch.successor) writer.bytes(epoch.successor);
}

function stepOf(zigzag: number): number {
  return zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
}

function readEpoch(reader: ByteReader, number: number, firstEntry: number, before: Inherited): StoredEpoch {
  const flags = reader.u8();
  if (flags >= 2 * FLAG.link) reader.fail(`epoch ${number} has unknown flags`);
  // The fields are read in the order in which they are written here.
  const epoch: StoredEpoch = {
    epoch: number,
    firstEntry,
    count: flags & FLAG.count ? reader.varint() : before.count,
    marks: flags & FLAG.marks ? reader.u8() : before.marks,
    openLength: flags & FLAG.marks ? reader.varint() : before.openLength,
    framing: flags & FLAG.layout ? readFraming(reader) : before.framing,
    recordSize: flags & FLAG.layout ? reader.varint() : before.recordSize,
    source: flags & FLAG.source ? reader.name() : before.source,
    clock: before.clock + (flags & FLAG.clock ? stepOf(reader.varint()) : 0),
    byteLength: reader.varint(),
    successor: undefined,
    link: (flags & FLAG.link) !== 0,
    anchor: 0,
  };
  if (epoch.marks & MARK.handover) epoch.successor = reader.bytes(HASH_BYTES);
  checkHeader(reader, epoch);
  return epoch;
}

export function writeUmbrella(writer: ByteWriter, umbrella: Umbrella, precision: Precision): ByteWriter {
  const { epochs } = umbrella;
  writer.varint(epochs[0].epoch).varint(epochs[0].firstEntry).varint(epochs.length);
  writer.bytes(umbrella.chainBefore).bytes(umbrella.chainAfter).bytes(umbrella.signature);
  writer.bytes(umbrella.cover).bytes(umbrella.commitmentBefore).bytes(umbrella.commitmentAfter);
  epochs.forEach((epoch, i) => {
    writeEpoch(writer, epoch, epochs[i - 1] ?? BEFORE_FIRST);
    if (epoch.link || precision === 'epoch') writer.bytes(itemsOf(umbrella.digests, HASH_BYTES, i));
    if (!epoch.link && precision === 'epoch') writer.u32(epoch.anchor);
  });
  if (precision === 'umbrella') writer.u32(firstWithData(epochs)?.anchor ?? 0);
  return writer;
}

export function readUmbrella(reader: ByteReader, key: Key, precision: Precision): Umbrella {
  const firstEpoch = reader.varint();
  let entry = reader.varint();
  const count = reader.varint();
  if (count < 1 || count > LIMITS.umbrellaEpochs) reader.fail(`an umbrella claims ${count} epochs`);
  const from = firstEpoch - key.firstEpoch;
  if (from < 0 || from + count > key.capacity) reader.fail(`epoch ${firstEpoch} lies outside its key`);

  const umbrella: Umbrella = {
    key,
    epochs: [],
    digests: new Uint8Array(count * HASH_BYTES),
    chainBefore: reader.bytes(HASH_BYTES),
    chainAfter: reader.bytes(HASH_BYTES),
    signature: reader.scalar(),
    cover: reader.bytes(coverIndices(from, from + count).length * SEED_BYTES),
    commitmentBefore: reader.bytes(commitmentBytes(key, from)),
    commitmentAfter: reader.bytes(commitmentBytes(key, from + count)),
  };
  for (let i = 0, before = BEFORE_FIRST; i < count; i++) {
    const epoch = readEpoch(reader, firstEpoch + i, entry, before);
    if (epoch.link || precision === 'epoch') reader.copyTo(umbrella.digests, i * HASH_BYTES, HASH_BYTES);
    if (!epoch.link && precision === 'epoch') epoch.anchor = reader.u32();
    umbrella.epochs.push(epoch);
    entry += epoch.count;
    before = epoch;
  }
  if (precision === 'umbrella') {
    const anchor = reader.u32();
    const anchored = firstWithData(umbrella.epochs);
    if (anchored) anchored.anchor = anchor;
  }
  return umbrella;
}
