import { type Bytes, filler, fromHex } from './bytes.js';
import { type Framing, joinEntries, NEWLINE } from './epoch.js';

/** `count` entries whose lengths cycle through `lengths`, cut in order from the filler of `salt`. */
export interface EntryRecipe {
  salt: string;
  count: number;
  lengths: number[];
}

/** Under `lines`, a stray `0x0a` becomes `0x0b`, and each entry but an open one then ends with `0x0a`. */
export function entriesFromRecipe(
  { salt, count, lengths }: EntryRecipe,
  framing: Framing,
  open: boolean,
): Bytes[] {
  const sizes = Array.from({ length: count }, (_, at) => lengths[at % lengths.length]);
  const stream = filler(
    salt,
    sizes.reduce((total, size) => total + size, 0),
  );
  let offset = 0;
  return sizes.map((size, at) => {
    offset += size;
    const entry = stream.subarray(offset - size, offset);
    if (framing !== 'lines') return entry;
    const line = entry.map((byte) => (byte === NEWLINE ? 0x0b : byte));
    if (!open || at < count - 1) line[size - 1] = NEWLINE;
    return line;
  });
}

export function dataFrom(stored: string | EntryRecipe, framing: Framing, open: boolean): Bytes {
  return typeof stored === 'string'
    ? fromHex(stored)
    : joinEntries(framing, entriesFromRecipe(stored, framing, open));
}
