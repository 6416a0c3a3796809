import { isUtf8 } from 'node:buffer';
import { type Bytes, sameBytes, varint } from './bytes.js';

export class Malformed extends Error {}

export function demand(condition: unknown, what: string): asserts condition {
  if (!condition) throw new Malformed(`Expected ${what}`);
}

/** Reads the notation of the format document, and throws `Malformed` at anything else. */
export class Reader {
  private offset = 0;

  constructor(private readonly source: Uint8Array) {}

  get done(): boolean {
    return this.offset === this.source.length;
  }

  bytes(length: number): Bytes {
    demand(this.offset + length <= this.source.length, 'more bytes');
    this.offset += length;
    return new Uint8Array(this.source.subarray(this.offset - length, this.offset));
  }

  unsigned(size: 1 | 4 | 8): number {
    const value = this.bytes(size).reduce((total, byte) => total * 256 + byte, 0);
    demand(Number.isSafeInteger(value), 'a number below 2^53');
    return value;
  }

  varint(): number {
    const encoded = [this.unsigned(1)];
    while (encoded[encoded.length - 1] >= 128) encoded.push(this.unsigned(1));
    const value = encoded.reduceRight((total, byte) => total * 128 + (byte % 128), 0);
    demand(
      Number.isSafeInteger(value) && sameBytes(varint(value), Uint8Array.from(encoded)),
      'a shortest varint',
    );
    return value;
  }

  name(): string {
    const bytes = this.bytes(this.unsigned(1));
    demand(isUtf8(bytes), 'UTF-8');
    return Buffer.from(bytes).toString();
  }
}
