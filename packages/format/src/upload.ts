import { ByteReader, ByteWriter } from './bytes.js';
import { ColdsealError } from './errors.js';
import { type EpochHeader, readHeader, totalOf, writeHeader } from './header.js';
import { HASH_BYTES, LIMITS, SEED_BYTES } from './limits.js';
import { decodePreamble, encodePreamble, PREAMBLE_BYTES } from './preamble.js';

export interface UploadedEpoch {
  header: EpochHeader;
  chainBefore: Uint8Array;
  disclosed: Uint8Array;
  signature: Uint8Array;
}

export interface Upload {
  keyId: Uint8Array;
  epochs: UploadedEpoch[];
  data: Uint8Array;
}

export function encodeUpload({ keyId, epochs, data }: Upload): Uint8Array {
  const writer = new ByteWriter(64 + 160 * epochs.length + data.length);
  writer.bytes(encodePreamble('upload')).bytes(keyId).u16(epochs.length);
  for (const { header, chainBefore, disclosed, signature } of epochs) {
    writeHeader(writer, header);
    writer.bytes(chainBefore).bytes(disclosed).bytes(signature);
  }
  return writer.bytes(data).finish();
}

export function decodeUpload(bytes: Uint8Array): Upload {
  decodePreamble(bytes, 'upload');
  const reader = new ByteReader(bytes.subarray(PREAMBLE_BYTES), 'upload');
  const keyId = reader.bytes(HASH_BYTES);
  const count = reader.u16();
  if (count === 0) reader.fail('it holds no epoch');
  if (count > LIMITS.uploadEpochs) {
    throw new ColdsealError(
      'too-large',
      `An upload holds at most ${LIMITS.uploadEpochs} epochs, not ${count}.`,
    );
  }
  const epochs: UploadedEpoch[] = [];
  for (let i = 0; i < count; i++) {
    const header = readHeader(reader);
    if (i > 0 && header.epoch !== epochs[0].header.epoch + i) reader.fail('its epochs are not consecutive');
    epochs.push({
      header,
      chainBefore: reader.bytes(HASH_BYTES),
      disclosed: reader.bytes(SEED_BYTES),
      signature: reader.scalar(),
    });
  }
  const dataLength = totalOf(epochs, ({ header }) => header.byteLength);
  if (reader.remaining !== dataLength) {
    reader.fail(`its headers describe ${dataLength} bytes of data, but ${reader.remaining} follow`);
  }
  return { keyId, epochs, data: reader.view(dataLength) };
}
