import { type Bytes, half, hash, u8, u32 } from './bytes.js';

/** Node `(h, n)` of the seed tree. */
export interface NodePlace {
  height: number;
  position: number;
}

export const rootSeedOf = (secret: Uint8Array): Bytes => hash(0x0b, secret).slice(0, 16);

/** The node at `place`, derived from its ancestor at `ancestorHeight`. */
export function seedNode(ancestor: Bytes, ancestorHeight: number, { height, position }: NodePlace): Bytes {
  if (height === ancestorHeight) return ancestor;
  const parent = seedNode(ancestor, ancestorHeight, { height: height + 1, position: position >> 1 });
  return half(hash(0x07, parent, u8(height + 1), u32(position >> 1)), position);
}

export function disclosedPlace(index: number): NodePlace {
  let height = 0;
  while ((index + 1) % 2 ** (height + 1) === 0) height++;
  return { height, position: index >> height };
}

/** The places of the cover of the indices `[a, b)`, latest first. */
export function coverPlaces(a: number, b: number): NodePlace[] {
  if (b <= a) return [];
  const place = disclosedPlace(b - 1);
  return [place, ...coverPlaces(a, b - 2 ** place.height)];
}

export function seedFromCover(cover: Bytes[], a: number, b: number, index: number): Bytes {
  const places = coverPlaces(a, b);
  const at = places.findIndex(({ height, position }) => index >> height === position);
  return seedNode(cover[at], places[at].height, { height: 0, position: index });
}
