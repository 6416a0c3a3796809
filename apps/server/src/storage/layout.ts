// Where things lie in storage, and the two objects that make a segment.
import { randomBytes } from 'node:crypto';
import { ColdsealError, type Framing } from '@coldseal/format';
import type { Storage, StoredObject } from './storage.js';

export type Area = 'inbox' | 'archive' | 'set-aside';

/** An empty object. Without it the archive is not mounted, and its files only seem to be deleted. */
export const MOUNT_MARKER = 'archive/.mounted';

export function keyPath(keyId: string): string {
  return `keys/${keyId}.pub`;
}

/** Sorts in the log's order. The random part keeps a retry from meeting what a crash left behind. */
export function newSegmentPath(area: Area, device: string, firstEpoch: number, framing: Framing): string {
  const name = `${String(firstEpoch).padStart(12, '0')}-${randomBytes(4).toString('hex')}`;
  return `${area}/${device}/${name}.${framing === 'lines' ? 'log' : 'bin'}`;
}

export function proofPath(segmentPath: string): string {
  return `${segmentPath}.proof`;
}

export async function openRequired(storage: Storage, path: string): Promise<StoredObject> {
  const object = await storage.open(path);
  if (!object) throw new ColdsealError('unreadable', `${path} is missing from storage.`);
  return object;
}

export async function removeSegment(storage: Storage, path: string): Promise<void> {
  await storage.remove(path);
  await storage.remove(proofPath(path));
}
