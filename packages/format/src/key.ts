import { sha256 } from '@noble/hashes/sha2.js';
import { type ByteReader, ByteWriter, concat, fromHex } from './bytes.js';
import { ColdsealError } from './errors.js';
import { HASH_BYTES, LIMITS } from './limits.js';
import { SCHEME_CODE, SUITE_CODE } from './preamble.js';

const TAG_KEY_ID = 0x06;

/** Everything public about a key. */
export interface Descriptor {
  label: Uint8Array;
  capacity: number;
  publicPoint: Uint8Array;
  tableRoot: Uint8Array;
}

/** A key in its place in a log. */
export interface Key extends Descriptor {
  id: Uint8Array;
  /** The height of its seed tree and of its table's tree. */
  depth: number;
  firstEpoch: number;
}

export function depthOf(capacity: number): number {
  return 32 - Math.clz32(capacity - 1);
}

export function encodeDescriptor({ label, capacity, publicPoint, tableRoot }: Descriptor): Uint8Array {
  const writer = new ByteWriter().bytes(label).u8(SCHEME_CODE).u8(SUITE_CODE).u32(capacity);
  return writer.bytes(publicPoint).bytes(tableRoot).finish();
}

export function keyOf(descriptor: Descriptor, firstEpoch: number): Key {
  const id = sha256(concat([Uint8Array.of(TAG_KEY_ID), encodeDescriptor(descriptor)]));
  return { ...descriptor, id, depth: depthOf(descriptor.capacity), firstEpoch };
}

export function readKey(reader: ByteReader, firstEpoch: number): Key {
  const label = reader.bytes(HASH_BYTES);
  if (reader.u8() !== SCHEME_CODE || reader.u8() !== SUITE_CODE) reader.fail('a key is of another scheme');
  const capacity = reader.u32();
  if (capacity < LIMITS.minCapacity || capacity > LIMITS.maxCapacity) {
    reader.fail(`a key claims ${capacity} epochs`);
  }
  const publicPoint = reader.bytes(HASH_BYTES);
  if (publicPoint.every((byte) => byte === 0)) reader.fail('a public key is the identity');
  return keyOf({ label, capacity, publicPoint, tableRoot: reader.bytes(HASH_BYTES) }, firstEpoch);
}

export function isKeyId(text: string): boolean {
  return /^[0-9a-f]{64}$/i.test(text.trim());
}

export function parseKeyId(text: string): Uint8Array {
  if (!isKeyId(text)) throw new ColdsealError('usage', 'A key id is 64 hexadecimal digits.');
  return fromHex(text.trim());
}
