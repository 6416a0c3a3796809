import { concat } from './bytes.js';
import { ColdsealError, messageOf } from './errors.js';
import { totalOf } from './header.js';
import { MIB } from './limits.js';

/** Random access to bytes of a fixed size: a file, a blob, or a stored object. */
export interface ByteSource {
  readonly size: number;
  /** Gives exactly `length` bytes, or throws `unreadable`. */
  read(offset: number, length: number): Promise<Uint8Array>;
  /** Lets another thread read the same bytes itself: a file descriptor, or a blob. */
  readonly handle?: number | Blob;
}

export function bytesSource(bytes: Uint8Array): ByteSource {
  return { size: bytes.length, read: async (offset, length) => bytes.subarray(offset, offset + length) };
}

/** The parts end to end, without a copy of the whole. */
export function joinedSource(parts: readonly Uint8Array[]): ByteSource {
  return {
    size: totalOf(parts, ({ length }) => length),
    async read(offset, length) {
      let start = offset;
      return concat(
        parts.map((part) => {
          const piece = part.subarray(Math.max(0, start), Math.max(0, start + length));
          start -= part.length;
          return piece;
        }),
      );
    },
  };
}

export function blobSource(blob: Blob): ByteSource {
  return {
    size: blob.size,
    handle: blob,
    async read(offset, length) {
      try {
        // Streaming into a reused buffer is faster, but in Chromium some such reads never return.
        return new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer());
      } catch (error) {
        throw new ColdsealError('unreadable', `A file could not be read: ${messageOf(error)}`);
      }
    },
  };
}

export async function* chunksOf(
  source: ByteSource,
  start = 0,
  end = source.size,
): AsyncGenerator<Uint8Array> {
  for (let offset = start; offset < end; offset += MIB)
    yield source.read(offset, Math.min(MIB, end - offset));
}
