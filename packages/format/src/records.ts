import CRC32 from 'crc-32';
import { ByteReader, ByteWriter, malformed, NO_BYTES } from './bytes.js';
import { KIB, LIMITS } from './limits.js';
import { nodeBuiltin } from './node-builtin.js';
import type { ByteSource } from './source.js';

export const RECORD = { head: 1, umbrella: 2, invalid: 3, successor: 4, end: 5, table: 6 } as const;

/** The type, the length and the checksum. */
export const RECORD_OVERHEAD = 9;
const READ_AHEAD = 256 * KIB;

export function crc32(bytes: Uint8Array): number {
  // Node's own is far faster, but takes some milliseconds to load.
  const native = bytes.length > 4 * KIB ? nodeBuiltin<{ crc32: typeof crc32 }>('node:zlib') : undefined;
  return native ? native.crc32(bytes) : CRC32.buf(bytes) >>> 0;
}

export function encodeRecord(type: number, body: Uint8Array): Uint8Array {
  const writer = new ByteWriter(body.length + RECORD_OVERHEAD).u8(type).sized(body);
  return writer.u32(crc32(writer.finish())).finish();
}

export interface RawRecord {
  type: number;
  body: ByteReader;
}

/** Reads the records between two offsets, holding about one at a time. */
export class RecordReader {
  readonly #source: ByteSource;
  readonly #subject: string;
  readonly #end: number;
  #buffered = NO_BYTES;
  offset: number;

  constructor(source: ByteSource, subject: string, offset: number, end = source.size) {
    this.#source = source;
    this.#subject = subject;
    this.offset = offset;
    this.#end = end;
  }

  get done(): boolean {
    return this.offset >= this.#end;
  }

  async #peek(length: number): Promise<ByteReader> {
    const available = this.#end - this.offset;
    if (length > available) throw malformed(this.#subject, `it is cut short at byte ${this.offset}`);
    if (this.#buffered.length < length) {
      this.#buffered = await this.#source.read(
        this.offset,
        Math.min(available, Math.max(length, READ_AHEAD)),
      );
    }
    return new ByteReader(this.#buffered.subarray(0, length), this.#subject);
  }

  async next(): Promise<RawRecord> {
    const front = await this.#peek(5);
    const type = front.u8();
    const length = front.u32();
    if (length > LIMITS.recordBytes) front.fail(`the record at byte ${this.offset} is larger than 4 MiB`);
    const whole = await this.#peek(length + RECORD_OVERHEAD);
    const checked = whole.view(length + 5);
    if (crc32(checked) !== whole.u32()) whole.fail(`the record at byte ${this.offset} fails its checksum`);
    this.offset += length + RECORD_OVERHEAD;
    this.#buffered = this.#buffered.subarray(length + RECORD_OVERHEAD);
    return { type, body: new ByteReader(checked.subarray(5), this.#subject) };
  }
}
