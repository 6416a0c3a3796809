import { blobSource, type Lend } from '@coldseal/format';
import { lendFrom } from '../engine.js';

const spare: ArrayBuffer[] = [];

async function fill(blob: Blob, given: ArrayBuffer, length: number): Promise<ArrayBuffer> {
  const reader = blob.stream().getReader({ mode: 'byob' });
  let buffer = given;
  for (let filled = 0; filled < length; ) {
    const { value } = await reader.read(new Uint8Array(buffer, filled, length - filled));
    if (!value?.length) throw new Error('The blob ended early.');
    buffer = value.buffer as ArrayBuffer;
    filled += value.length;
  }
  return buffer;
}

/** Reads into buffers that are used again, where the browser can: fresh memory costs page faults. */
export function lendFromBlob(blob: Blob): Lend {
  return async (offset, length, use) => {
    const free = spare.pop();
    const room = free && free.byteLength >= length ? free : new ArrayBuffer(2 * length);
    const buffer = await fill(blob.slice(offset, offset + length), room, length).catch(() => undefined);
    // A plain read works in browsers that lack such streams, and names the cause of any other failure.
    if (!buffer) return lendFrom(blobSource(blob))(offset, length, use);
    try {
      return use(new Uint8Array(buffer, 0, length));
    } finally {
      spare.push(buffer);
    }
  };
}
