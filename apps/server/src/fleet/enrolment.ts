import type { api } from '@coldseal/client';
import { using } from '@coldseal/engine/node';
import { ColdsealError, numeral } from '@coldseal/format';
import type { DeviceRecord, KeyRecord } from '../catalogue/catalogue.js';
import type { CheckedKey } from '../jobs/check-key.js';
import { keyPath } from '../storage/layout.js';
import { type Parts, requireDevice } from './parts.js';

async function storeKey(
  { storage }: Parts,
  { keyId, firstEpoch, capacity }: CheckedKey,
  publicFile: Uint8Array,
): Promise<KeyRecord> {
  const path = keyPath(keyId);
  const isStored = await using(
    storage.open(path),
    async (stored) =>
      stored?.size === publicFile.length &&
      Buffer.compare(await stored.read(0, stored.size), publicFile) === 0,
  );
  // The given file has been checked whole, so a stored one that differs is damaged.
  if (!isStored) await storage.remove(path).then(() => storage.put(path, [publicFile]));
  return { keyId, firstEpoch, capacity };
}

/** Adds a device's later key. Doing it again changes nothing. */
async function extendLineage(
  parts: Parts,
  device: DeviceRecord,
  key: CheckedKey,
  publicFile: Uint8Array,
): Promise<void> {
  const known = (await parts.catalogue.devices.keys(device.id)).map(({ keyId }) => keyId);
  if (known.includes(key.keyId)) {
    await storeKey(parts, key, publicFile);
    return;
  }
  if (!known.every((keyId) => key.lineage.includes(keyId))) {
    throw new ColdsealError(
      'conflict',
      `${device.name} is enrolled with another key, which has not handed over to this one.`,
    );
  }
  await parts.catalogue.devices.addKey(device.id, await storeKey(parts, key, publicFile));
}

export async function enrol(
  parts: Parts,
  { name, startEpoch, demo }: Pick<DeviceRecord, 'name' | 'startEpoch' | 'demo'>,
  publicFile: Uint8Array,
): Promise<DeviceRecord> {
  const key = await parts.jobs.run('checkKey', publicFile);
  return parts.writing.take(name, async () => {
    const existing = await parts.catalogue.devices.find(name);
    if (existing) {
      await extendLineage(parts, existing, key, publicFile);
      return existing;
    }
    if (startEpoch < key.firstEpoch || startEpoch >= key.firstEpoch + key.capacity) {
      throw new ColdsealError(
        'usage',
        `This key does not sign epoch ${numeral(startEpoch)}, where the device is to start.`,
      );
    }
    const device = {
      name,
      keyId: key.lineage[0],
      demo,
      startEpoch,
      summary: 'Nothing has been uploaded yet.',
    };
    return parts.catalogue.devices.add(device, await storeKey(parts, key, publicFile));
  });
}

export async function addSuccessor(parts: Parts, name: string, publicFile: Uint8Array): Promise<void> {
  const key = await parts.jobs.run('checkKey', publicFile);
  await parts.writing.take(name, async () =>
    extendLineage(parts, await requireDevice(parts, name), key, publicFile),
  );
}

export async function standingOf(parts: Parts, name: string): Promise<api.Standing> {
  const { id, nextEpoch, chain } = await requireDevice(parts, name);
  const keys = await parts.catalogue.devices.keys(id);
  return { keyId: keys[keys.length - 1].keyId, nextEpoch, chain: chain ?? undefined };
}
