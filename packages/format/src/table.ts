import { concat, equalBytes, itemsOf, NO_BYTES } from './bytes.js';
import { ColdsealError } from './errors.js';
import type { Kernel } from './kernel.js';
import { depthOf, type Key } from './key.js';
import { HASH_BYTES } from './limits.js';
import type { ByteSource } from './source.js';

const TAG_LEAF = 0x08;
const TAG_PARENT = 0x09;
const LEAF_MESSAGE_BYTES = 5 + HASH_BYTES;
const PAGE_HEIGHT = 8;

function hashLeaves(kernel: Kernel, points: Uint8Array, firstK: number, count: number): Uint8Array {
  const messages = new Uint8Array(count * LEAF_MESSAGE_BYTES);
  const view = new DataView(messages.buffer);
  for (let i = 0, at = 0; i < count; i++, at += LEAF_MESSAGE_BYTES) {
    messages[at] = TAG_LEAF;
    view.setUint32(at + 1, firstK + i);
    messages.set(itemsOf(points, HASH_BYTES, i), at + 5);
  }
  return kernel.hashEach(messages, LEAF_MESSAGE_BYTES);
}

function hashParents(kernel: Kernel, level: Uint8Array): Uint8Array {
  const pair = 2 * HASH_BYTES;
  const messages = new Uint8Array((level.length / pair) * (pair + 1)).fill(TAG_PARENT);
  for (let i = 0; i * pair < level.length; i++) messages.set(itemsOf(level, pair, i), i * (pair + 1) + 1);
  return kernel.hashEach(messages, pair + 1);
}

/** Every level of a tree, from `bottom` up to the root. */
function growTree(kernel: Kernel, bottom: Uint8Array): Uint8Array[] {
  const levels = [bottom];
  for (let top = bottom; top.length > HASH_BYTES; levels.push(top)) top = hashParents(kernel, top);
  return levels;
}

function rootOf(levels: Uint8Array[]): Uint8Array {
  return levels[levels.length - 1];
}

function pathIn(levels: Uint8Array[], position: number): Uint8Array[] {
  return levels.slice(0, -1).map((level, height) => itemsOf(level, HASH_BYTES, (position >> height) ^ 1));
}

function pagesOf(capacity: number): { pageSize: number; pageCount: number } {
  const pageSize = 2 ** Math.min(PAGE_HEIGHT, depthOf(capacity));
  return { pageSize, pageCount: 2 ** depthOf(capacity) / pageSize };
}

function tableBytes(capacity: number): number {
  return (pagesOf(capacity).pageCount + capacity) * HASH_BYTES;
}

/** The tree over `P_1` to `P_capacity`. */
export function summarizeTable(
  kernel: Kernel,
  points: Uint8Array,
): { pageRoots: Uint8Array; root: Uint8Array } {
  const { pageSize, pageCount } = pagesOf(points.length / HASH_BYTES);
  const pageRoots = new Uint8Array(pageCount * HASH_BYTES);
  for (let page = 0; page < pageCount; page++) {
    const inPage = itemsOf(points, pageSize * HASH_BYTES, page);
    const leaves = hashLeaves(kernel, inPage, page * pageSize + 1, pageSize);
    pageRoots.set(rootOf(growTree(kernel, leaves)), page * HASH_BYTES);
  }
  return { pageRoots, root: rootOf(growTree(kernel, pageRoots)) };
}

export function commitmentBytes(key: Key, k: number): number {
  return k === 0 ? 0 : (1 + key.depth) * HASH_BYTES;
}

/** `P_k`, if the commitment's path leads to the key's table root. */
export function openCommitment(
  kernel: Kernel,
  key: Key,
  k: number,
  commitment: Uint8Array,
): Uint8Array | undefined {
  if (k === 0) return new Uint8Array(HASH_BYTES);
  const point = itemsOf(commitment, HASH_BYTES, 0);
  let node = hashLeaves(kernel, point, k, 1);
  for (let height = 0; height < key.depth; height++) {
    const sibling = itemsOf(commitment, HASH_BYTES, height + 1);
    node = hashParents(kernel, concat(((k - 1) >> height) & 1 ? [sibling, node] : [node, sibling]));
  }
  return equalBytes(node, key.tableRoot) ? point : undefined;
}

export interface StoredTable {
  source: ByteSource;
  offset: number;
  /** Added to the error if the table is damaged. */
  advice: string;
}

function tableMismatch({ advice }: StoredTable): ColdsealError {
  return new ColdsealError(
    'malformed',
    `The public key is damaged: its commitment table is cut, or does not match its key id. ${advice}`.trim(),
  );
}

/** Gives commitments from a stored table, reading one page for each. */
export class CommitmentTable {
  readonly key: Key;
  readonly #kernel: Kernel;
  readonly #stored: StoredTable;
  readonly #pointsOffset: number;
  readonly #upperLevels: Uint8Array[];
  #last = { k: 0, commitment: NO_BYTES };

  private constructor(kernel: Kernel, key: Key, stored: StoredTable, pageRoots: Uint8Array) {
    this.key = key;
    this.#kernel = kernel;
    this.#stored = stored;
    this.#pointsOffset = stored.offset + pageRoots.length;
    this.#upperLevels = growTree(kernel, pageRoots);
    if (!equalBytes(rootOf(this.#upperLevels), key.tableRoot)) throw tableMismatch(stored);
  }

  static async open(kernel: Kernel, key: Key, stored: StoredTable): Promise<CommitmentTable> {
    const { source, offset } = stored;
    if (source.size !== offset + tableBytes(key.capacity)) throw tableMismatch(stored);
    return new CommitmentTable(
      kernel,
      key,
      stored,
      await source.read(offset, pagesOf(key.capacity).pageCount * HASH_BYTES),
    );
  }

  async #readPage(page: number): Promise<{ points: Uint8Array; levels: Uint8Array[] }> {
    const { pageSize } = pagesOf(this.key.capacity);
    const first = page * pageSize;
    const count = Math.min(pageSize, this.key.capacity - first);
    const points = await this.#stored.source.read(
      this.#pointsOffset + first * HASH_BYTES,
      count * HASH_BYTES,
    );
    const levels = growTree(this.#kernel, hashLeaves(this.#kernel, points, first + 1, pageSize));
    if (!equalBytes(rootOf(levels), itemsOf(this.#upperLevels[0], HASH_BYTES, page)))
      throw tableMismatch(this.#stored);
    return { points, levels };
  }

  async commitment(k: number): Promise<Uint8Array> {
    if (k === 0) return NO_BYTES;
    // One umbrella ends where the next begins.
    if (k === this.#last.k) return this.#last.commitment;
    const { pageSize } = pagesOf(this.key.capacity);
    const page = Math.floor((k - 1) / pageSize);
    const position = (k - 1) % pageSize;
    const { points, levels } = await this.#readPage(page);
    const path = [...pathIn(levels, position), ...pathIn(this.#upperLevels, page)];
    const commitment = concat([itemsOf(points, HASH_BYTES, position), ...path]);
    this.#last = { k, commitment };
    return commitment;
  }

  /** Throws unless every point is the one that the key id binds. */
  async checkWhole(): Promise<void> {
    const { pageSize } = pagesOf(this.key.capacity);
    for (let page = 0; page * pageSize < this.key.capacity; page++) await this.#readPage(page);
  }
}
