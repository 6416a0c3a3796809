import { createHash } from 'node:crypto';

export type Bytes = Uint8Array<ArrayBuffer>;

export const concat = (parts: Uint8Array[]): Bytes => new Uint8Array(Buffer.concat(parts));
export const utf8 = (text: string): Bytes => new TextEncoder().encode(text);
export const toHex = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');
export const fromHex = (hex: string): Bytes => new Uint8Array(Buffer.from(hex, 'hex'));
export const sameBytes = (left: Uint8Array, right: Uint8Array): boolean => Buffer.compare(left, right) === 0;

function bigEndian(value: number, size: number): Bytes {
  return Uint8Array.from({ length: size }, (_, at) => Math.floor(value / 256 ** (size - 1 - at)) % 256);
}

export const u8 = (value: number): Bytes => Uint8Array.of(value);
export const u16 = (value: number): Bytes => Uint8Array.of(value >> 8, value);
export const u32 = (value: number): Bytes => bigEndian(value, 4);
export const u64 = (value: number): Bytes => bigEndian(value, 8);
export const name = (text: string): Bytes => concat([u8(utf8(text).length), utf8(text)]);

export function varint(value: number): Bytes {
  return value < 128 ? u8(value) : concat([u8(128 + (value % 128)), varint(Math.floor(value / 128))]);
}

export const sha256 = (bytes: Uint8Array): Bytes =>
  new Uint8Array(createHash('sha256').update(bytes).digest());

/** `H` of the format document. */
export const hash = (tag: number, ...parts: Uint8Array[]): Bytes =>
  sha256(Buffer.concat([u8(tag), ...parts]));

/** The first 16 bytes of a hash for an even position, the last 16 for an odd one. */
export const half = (both: Bytes, position: number): Bytes =>
  position % 2 ? both.slice(16) : both.slice(0, 16);

/** Arbitrary but repeatable bytes: SHAKE-256 of the salt. */
export function filler(salt: string, length: number): Bytes {
  return new Uint8Array(createHash('shake256', { outputLength: length }).update(salt).digest());
}
