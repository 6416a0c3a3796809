import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { type ByteSource, fitName, KIB } from '@coldseal/format';
import type { Cursor } from './key-codec.js';

const SAMPLE_BYTES = 4 * KIB;

/** A hash of the first and the last bytes before `offset`. */
export async function fingerprintOf(file: ByteSource, offset: number): Promise<string> {
  const length = Math.min(offset, SAMPLE_BYTES);
  const hash = createHash('sha256').update(await file.read(0, length));
  return hash.update(await file.read(offset - length, length)).digest('hex');
}

async function stillFits(cursor: Cursor, file: ByteSource): Promise<boolean> {
  return cursor.offset <= file.size && cursor.fingerprint === (await fingerprintOf(file, cursor.offset));
}

export interface Resumed {
  source: string;
  /** Where to go on from. Absent for a file that is new, or has replaced the one that was there. */
  cursor?: Cursor;
  replaced: boolean;
}

/** Finds how far the file at the real path `path` has been shipped, and as which source. */
export async function resumeOf(cursors: Cursor[], path: string, file: ByteSource): Promise<Resumed> {
  const known = cursors.find((cursor) => cursor.path === path);
  if (known) {
    const fits = await stillFits(known, file);
    return { source: known.source, cursor: fits ? known : undefined, replaced: !fits };
  }
  const name = fitName(basename(path));
  const namesake = cursors.find((cursor) => cursor.source === name);
  if (!namesake) return { source: name, replaced: false };
  const moved = !existsSync(namesake.path) && (await stillFits(namesake, file));
  return moved
    ? { source: name, cursor: namesake, replaced: false }
    : { source: fitName(path), replaced: false };
}
