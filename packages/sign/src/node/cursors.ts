import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { openIfPresent, using } from '@coldseal/engine/node';
import { type ByteSource, fitName, KIB } from '@coldseal/format';
import type { Cursor } from './key-codec.js';

const SAMPLE_BYTES = 4 * KIB;
/** A file that rotation moved away may still be shipped under its new name. */
const DISPLACED_PER_SOURCE = 8;

/** A hash of the first and the last bytes before `offset`. */
export async function fingerprintOf(file: ByteSource, offset: number): Promise<string> {
  const length = Math.min(offset, SAMPLE_BYTES);
  const hash = createHash('sha256').update(await file.read(0, length));
  return hash.update(await file.read(offset - length, length)).digest('hex');
}

async function fits(cursor: Cursor, file: ByteSource | undefined): Promise<boolean> {
  return (
    file !== undefined &&
    cursor.offset <= file.size &&
    cursor.fingerprint === (await fingerprintOf(file, cursor.offset))
  );
}

/** Whether the cursor's file has left its place, and is now the one at `path`, as app.log.1 was app.log. */
async function movedTo(cursor: Cursor, path: string, file: ByteSource): Promise<boolean> {
  if (
    cursor.offset === 0 ||
    !basename(path).startsWith(basename(cursor.firstPath)) ||
    !(await fits(cursor, file))
  )
    return false;
  return (
    cursor.path === undefined || !(await using(openIfPresent(cursor.path), (there) => fits(cursor, there)))
  );
}

export interface Resumed extends Pick<Cursor, 'source' | 'firstPath'> {
  /** Where to go on from. Absent for a file that is new, or has replaced the one that was there. */
  cursor?: Cursor;
  replaced: boolean;
}

/** Finds how far the file at the real path `path` has been shipped, and as which source. */
export async function resumeOf(cursors: Cursor[], path: string, file: ByteSource): Promise<Resumed> {
  const resumed = (cursor: Cursor): Resumed => ({
    source: cursor.source,
    firstPath: cursor.firstPath,
    cursor,
    replaced: false,
  });
  const known = cursors.find((cursor) => cursor.path === path);
  if (known && known.offset > 0 && (await fits(known, file))) return resumed(known);
  for (const cursor of cursors.toReversed()) {
    if (cursor !== known && (await movedTo(cursor, path, file))) return resumed(cursor);
  }
  if (known?.offset === 0) return resumed(known);

  const earlier = cursors.find((cursor) => cursor.firstPath === path) ?? known;
  if (earlier) return { source: earlier.source, firstPath: earlier.firstPath, replaced: true };
  const name = fitName(basename(path));
  return {
    source: cursors.some(({ source }) => source === name) ? fitName(path) : name,
    firstPath: path,
    replaced: false,
  };
}

/** The cursors, once `next` has taken over from `previous`. */
export function advanced(cursors: Cursor[], previous: Cursor | undefined, next: Cursor): Cursor[] {
  const others = cursors
    .filter((cursor) => cursor !== previous)
    .map((cursor) => (cursor.path === next.path ? { ...cursor, path: undefined } : cursor));
  const forgotten = others
    .filter(({ source, path }) => source === next.source && path === undefined)
    .slice(0, -DISPLACED_PER_SOURCE);
  return [...others.filter((cursor) => !forgotten.includes(cursor)), next];
}
