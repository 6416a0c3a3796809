import { type Bytes, concat, hash, sameBytes, u8, u32 } from './bytes.js';
import { fromLittleEndian, modOrder, timesGenerator } from './group.js';

export interface Descriptor {
  label: Bytes;
  capacity: number;
  /** `Y` */
  publicPoint: Bytes;
  tableRoot: Bytes;
}

export interface KeyInput {
  secret: Bytes;
  label: Bytes;
  capacity: number;
  firstEpoch: number;
}

export interface Table {
  /** `P_0` to `P_capacity` */
  points: Bytes[];
  /** The tree's nodes by height, leaves first. */
  levels: Bytes[][];
}

export interface ReferenceKey extends KeyInput {
  depth: number;
  table: Table;
  descriptor: Descriptor;
  id: Bytes;
}

export const depthOf = (capacity: number): number => 32 - Math.clz32(capacity - 1);

/** `Scalar(p, i)` */
export function secretScalar(secret: Uint8Array, purpose: number, index: number): bigint {
  const halves = [0, 1].map((part) => hash(0x0a, secret, u8(purpose), u32(index), u8(part)));
  return modOrder(fromLittleEndian(concat(halves)));
}

export function tableOf(secret: Uint8Array, capacity: number): Table {
  const points = [timesGenerator(0n)];
  for (let index = 0, sum = 0n; index < capacity; index++) {
    sum = modOrder(sum + secretScalar(secret, 1, index));
    points.push(timesGenerator(sum));
  }
  const leaf = (k: number) => hash(0x08, u32(k), points[k] ?? new Uint8Array(32));
  const levels = [Array.from({ length: 2 ** depthOf(capacity) }, (_, at) => leaf(at + 1))];
  for (let level = levels[0]; level.length > 1; level = levels[levels.length - 1]) {
    levels.push(
      Array.from({ length: level.length / 2 }, (_, at) => hash(0x09, level[2 * at], level[2 * at + 1])),
    );
  }
  return { points, levels };
}

/** `P_k` and then its path, or nothing for `k = 0`. */
export function commitmentOf({ points, levels }: Table, k: number): Bytes[] {
  if (k === 0) return [];
  return [points[k], ...levels.slice(0, -1).map((level, height) => level[((k - 1) >> height) ^ 1])];
}

export function leadsToRoot([point, ...path]: Bytes[], k: number, tableRoot: Uint8Array): boolean {
  if (k === 0) return true;
  const climb = (node: Bytes, sibling: Bytes, height: number) =>
    ((k - 1) >> height) & 1 ? hash(0x09, sibling, node) : hash(0x09, node, sibling);
  return sameBytes(path.reduce(climb, hash(0x08, u32(k), point)), tableRoot);
}

export function encodeDescriptor({ label, capacity, publicPoint, tableRoot }: Descriptor): Bytes {
  return concat([label, u8(1), u8(1), u32(capacity), publicPoint, tableRoot]);
}

export const keyIdOf = (descriptor: Descriptor): Bytes => hash(0x06, encodeDescriptor(descriptor));

export function referenceKey({ secret, label, capacity, firstEpoch }: KeyInput): ReferenceKey {
  const depth = depthOf(capacity);
  const table = tableOf(secret, capacity);
  const publicPoint = timesGenerator(secretScalar(secret, 0, 0));
  const descriptor = { label, capacity, publicPoint, tableRoot: table.levels[depth][0] };
  return { secret, label, capacity, firstEpoch, depth, table, descriptor, id: keyIdOf(descriptor) };
}
