import {
  ColdsealError,
  type Descriptor,
  HASH_BYTES,
  type Kernel,
  LIMITS,
  numeral,
  summarizeTable,
} from '@coldseal/format';
import { WasmSigner } from '@coldseal/wasm';
import { type MultiplyBase, multiplyBase } from './curve.js';

export interface KeyTools {
  kernel: Kernel;
  /** Replaces the single-threaded default. It is called several times at once. */
  multiply?: MultiplyBase;
  onKeyProgress?(pointsDone: number, pointsTotal: number): void;
}

export interface NewKey {
  secret: Uint8Array;
  descriptor: Descriptor;
  /** What follows the front of its public file: the page roots, and the points. */
  table: Uint8Array[];
}

const POINTS_PER_CALL = 1024;
const CALLS_AT_ONCE = 32;

/** Derives all that is public about a key, but its label, from the secret. */
export async function derivePublic(
  { kernel, multiply = multiplyBase, onKeyProgress }: KeyTools,
  secret: Uint8Array,
  capacity: number,
): Promise<Pick<NewKey, 'table'> & Omit<Descriptor, 'label'>> {
  const signer = await WasmSigner.load();
  const points = new Uint8Array(capacity * HASH_BYTES);
  const sum = new Uint8Array(HASH_BYTES);
  let claimed = 0;
  let done = 0;

  async function work(): Promise<void> {
    while (claimed < capacity) {
      const first = claimed;
      const count = Math.min(POINTS_PER_CALL, capacity - first);
      const logarithms = signer.tableLogarithms(secret, sum, first, count);
      sum.set(logarithms.subarray(-HASH_BYTES));
      claimed += count;
      points.set(await multiply(logarithms), first * HASH_BYTES);
      done += count;
      onKeyProgress?.(done, capacity);
    }
  }

  try {
    const [publicPoint] = await Promise.all([
      multiply(signer.keyLogarithm(secret)),
      ...Array.from({ length: CALLS_AT_ONCE }, work),
    ]);
    const { pageRoots, root } = summarizeTable(kernel, points);
    return { capacity, publicPoint, tableRoot: root, table: [pageRoots, points] };
  } finally {
    claimed = capacity;
    sum.fill(0);
    signer.close();
  }
}

export async function generateKey(tools: KeyTools, capacity: number): Promise<NewKey> {
  if (!Number.isInteger(capacity) || capacity < LIMITS.minCapacity || capacity > LIMITS.maxCapacity) {
    throw new ColdsealError(
      'usage',
      `A key has ${LIMITS.minCapacity} to ${numeral(LIMITS.maxCapacity)} epochs.`,
    );
  }
  const secret = crypto.getRandomValues(new Uint8Array(HASH_BYTES));
  const label = crypto.getRandomValues(new Uint8Array(HASH_BYTES));
  const { table, ...rest } = await derivePublic(tools, secret, capacity);
  return { secret, descriptor: { label, ...rest }, table };
}
