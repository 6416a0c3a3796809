import { concat, itemsOf } from './bytes.js';
import type { Kernel } from './kernel.js';
import { SEED_BYTES } from './limits.js';

/** The height of the node that ends just before `end`, which is not 0. */
function heightBefore(end: number): number {
  return 31 - Math.clz32(end & -end);
}

/** The indices whose disclosed nodes cover `[from, to)`, latest first. */
export function coverIndices(from: number, to: number): number[] {
  const indices: number[] = [];
  for (let end = to; end > from; end -= 2 ** heightBefore(end)) indices.push(end - 1);
  return indices;
}

export function seedsFromCover(kernel: Kernel, cover: Uint8Array, from: number, to: number): Uint8Array {
  const runs = coverIndices(from, to).map((index, n) => {
    const height = heightBefore(index + 1);
    const count = Math.min(2 ** height, index + 1 - from);
    return kernel.expandSeeds(itemsOf(cover, SEED_BYTES, n), height, index >> height, count);
  });
  return concat(runs.reverse());
}
