import type { api } from '@coldseal/client';
import type { MapSource } from '../../map/source';
import { client, SERVICE } from '../../service/client';

/** Starts the key of each query that a new audit or a new segment makes stale. */
export function keyOfArchive({ name, summary, auditedAt, umbrellas }: api.DeviceDetail): unknown[] {
  return [SERVICE, 'archive', name, summary, auditedAt, umbrellas];
}

export function sourceOf(device: api.DeviceDetail): MapSource {
  return {
    key: keyOfArchive(device),
    findings: device.findings,
    total: device.umbrellas,
    umbrellas: async (offset, limit) => (await client.umbrellas(device.name, { offset, limit })).umbrellas,
    async open({ epoch }) {
      const { segment, epochs, findings } = await client.umbrellaAt(device.name, epoch);
      return {
        epochs,
        findings,
        file: segment.path,
        read: (offset, length) => client.segmentBytes(segment.id, offset, length),
      };
    },
  };
}
