import type { api } from '@coldseal/client';
import { ColdsealError, decodeUpload, MARK, spanned, toHex } from '@coldseal/format';
import { type Parts, requireDevice } from './parts.js';

/** Returns only once every new epoch, valid or not, is durable in storage and in the catalogue. */
export async function ingest(parts: Parts, name: string, upload: Uint8Array): Promise<api.Receipt> {
  const { keyId, epochs } = decodeUpload(upload);
  if (epochs.some(({ header }) => header.marks & MARK.file)) {
    throw new ColdsealError(
      'malformed',
      'The upload has epochs of a sealed file, which are only intact as a whole.',
    );
  }
  const first = epochs[0].header.epoch;
  const next = first + epochs.length;

  return parts.writing.take(name, async () => {
    const { catalogue, jobs } = parts;
    const device = await requireDevice(parts, name);
    const keys = await catalogue.devices.keys(device.id);
    const index = keys.findIndex((key) => key.keyId === toHex(keyId));
    if (index < 0)
      throw new ColdsealError('other-key', `The upload names a key that is not enrolled for ${name}.`);
    const { firstEpoch, capacity } = keys[index];
    const end = keys.at(index + 1)?.firstEpoch ?? firstEpoch + capacity;
    if (first < firstEpoch || next > Math.min(end, firstEpoch + capacity)) {
      const range = spanned('epoch', firstEpoch, end - firstEpoch);
      throw new ColdsealError(
        'malformed',
        `The upload has ${spanned('epoch', first, epochs.length)}, but its key signs only ${range}.`,
      );
    }

    const known = await catalogue.segments.overlapping(device.id, first, next);
    const { receipt, segments } = await jobs.run('storeUpload', { device: name, upload, known });
    await catalogue.segments.acknowledge(device.id, segments);
    return receipt;
  });
}
