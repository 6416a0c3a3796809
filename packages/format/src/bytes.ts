import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { ColdsealError } from './errors.js';
import { LIMITS } from './limits.js';

export { bytesToHex as toHex, hexToBytes as fromHex };

/** Of ristretto255, little-endian. */
const ORDER = hexToBytes('edd3f55c1a631258d69cf7a2def9de1400000000000000000000000000000010');

export const NO_BYTES: Uint8Array = new Uint8Array(0);

const encoder = new TextEncoder();
// Names are signed, so decoding must be reversible: no replacement, and a leading BOM stays.
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export function utf8(text: string): Uint8Array {
  return encoder.encode(text);
}

export function concat(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(parts.reduce((total, part) => total + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

/** Not constant-time: for public values only. */
export function equalBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && firstDifference(a, b) === a.length;
}

/** The index of the first byte that differs, or `a.length`. */
export function firstDifference(a: Uint8Array, b: Uint8Array): number {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return i;
}

/** Items `from` up to `to` of an array of `size`-byte items, without copying. */
export function itemsOf(packed: Uint8Array, size: number, from: number, to = from + 1): Uint8Array {
  return packed.subarray(from * size, to * size);
}

export class ByteWriter {
  #bytes: Uint8Array;
  #view: DataView;
  #length = 0;
  #lastName = { text: '', bytes: NO_BYTES };

  constructor(expectedLength = 256) {
    this.#bytes = new Uint8Array(expectedLength);
    this.#view = new DataView(this.#bytes.buffer);
  }

  get length(): number {
    return this.#length;
  }

  #claim(count: number): number {
    const start = this.#length;
    this.#length += count;
    if (this.#length > this.#bytes.length) {
      const grown = new Uint8Array(Math.max(this.#length, this.#bytes.length * 2));
      grown.set(this.#bytes);
      this.#bytes = grown;
      this.#view = new DataView(grown.buffer);
    }
    return start;
  }

  u8(value: number): this {
    const at = this.#claim(1);
    this.#bytes[at] = value;
    return this;
  }

  u16(value: number): this {
    const at = this.#claim(2);
    this.#view.setUint16(at, value);
    return this;
  }

  u32(value: number): this {
    const at = this.#claim(4);
    this.#view.setUint32(at, value);
    return this;
  }

  u64(value: number): this {
    return this.u32(Math.floor(value / 2 ** 32)).u32(value >>> 0);
  }

  varint(value: number): this {
    let rest = value;
    for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) this.u8((rest & 0x7f) | 0x80);
    return this.u8(rest);
  }

  bytes(bytes: Uint8Array): this {
    const at = this.#claim(bytes.length);
    this.#bytes.set(bytes, at);
    return this;
  }

  /** A u32 length, then the bytes. */
  sized(bytes: Uint8Array): this {
    return this.u32(bytes.length).bytes(bytes);
  }

  name(text: string): this {
    // Every header of a run repeats its source, and encoding text is slow.
    if (text !== this.#lastName.text) this.#lastName = { text, bytes: utf8(text) };
    const { bytes } = this.#lastName;
    if (bytes.length > LIMITS.nameBytes) {
      throw new ColdsealError('too-large', `The name "${text}" is longer than ${LIMITS.nameBytes} bytes.`);
    }
    return this.u8(bytes.length).bytes(bytes);
  }

  finish(): Uint8Array {
    return this.#bytes.subarray(0, this.#length);
  }
}

export function malformed(subject: string, cause: string): ColdsealError {
  return new ColdsealError('malformed', `The ${subject} is damaged: ${cause}.`);
}

export class ByteReader {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #subject: string;
  #offset = 0;

  /** `subject` names the thing being read in errors, such as "proof". */
  constructor(bytes: Uint8Array, subject: string) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#subject = subject;
  }

  get remaining(): number {
    return this.#bytes.length - this.#offset;
  }

  fail(cause: string): never {
    throw malformed(this.#subject, cause);
  }

  #take(count: number): number {
    if (count > this.remaining) this.fail('it ends in the middle of a field');
    this.#offset += count;
    return this.#offset - count;
  }

  u8(): number {
    return this.#bytes[this.#take(1)];
  }

  u16(): number {
    return this.#view.getUint16(this.#take(2));
  }

  u32(): number {
    return this.#view.getUint32(this.#take(4));
  }

  u64(): number {
    return this.#exact(this.u32() * 2 ** 32 + this.u32());
  }

  varint(): number {
    let value = 0;
    for (let scale = 1; scale < 2 ** 56; scale *= 0x80) {
      const byte = this.u8();
      if (byte === 0 && scale > 1) this.fail('a number is not in its shortest form');
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return this.#exact(value);
    }
    return this.fail('a number is too large');
  }

  #exact(value: number): number {
    if (!Number.isSafeInteger(value)) this.fail('a number is too large');
    return value;
  }

  /** A copy, so that keeping a field does not keep a whole read buffer. */
  bytes(count: number): Uint8Array {
    return new Uint8Array(this.view(count));
  }

  /** A canonical scalar: little-endian, and below the group's order. */
  scalar(): Uint8Array {
    const bytes = this.bytes(32);
    const top = ORDER.findLastIndex((byte, i) => byte !== bytes[i]);
    if (top < 0 || bytes[top] > ORDER[top]) this.fail('a signature is not a canonical scalar');
    return bytes;
  }

  view(count: number): Uint8Array {
    const at = this.#take(count);
    return this.#bytes.subarray(at, at + count);
  }

  copyTo(target: Uint8Array, offset: number, count: number): void {
    const at = this.#take(count);
    for (let i = 0; i < count; i++) target[offset + i] = this.#bytes[at + i];
  }

  sized(): Uint8Array {
    return this.view(this.u32());
  }

  name(): string {
    const bytes = this.view(this.u8());
    try {
      return decoder.decode(bytes);
    } catch {
      return this.fail('a name is not UTF-8');
    }
  }

  end(): void {
    if (this.remaining > 0) this.fail(`${this.remaining} unexpected bytes follow the last field`);
  }
}

/** The end of `text`, as much as fits a name. */
export function fitName(text: string): string {
  const characters = Array.from(text).slice(-LIMITS.nameBytes);
  while (utf8(characters.join('')).length > LIMITS.nameBytes) characters.shift();
  return characters.join('');
}
