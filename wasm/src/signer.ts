import {
  HASH_BYTES,
  itemsOf,
  type Key,
  LIMITS,
  PLAN_WORDS,
  type Plan,
  type Position,
  SEED_BYTES,
  utf8,
} from '@coldseal/format';
import type { Buffer } from '@coldseal/kernel';
import { compile, type Instance, instantiate } from './instance.js';

/** In the order of c/signer_entry.c. */
const OPERATIONS = [
  'start',
  'nextSeeds',
  'sign',
  'disclose',
  'handOver',
  'keyLogarithm',
  'tableLogarithms',
] as const;

/** `cs_status`, by its negated value. */
const STATUSES = ['ok', 'bad argument', 'must hand over', 'epoch full', 'bad entry', 'not signed'];

export type SigningKey = Pick<Key, 'id' | 'capacity' | 'firstEpoch'>;

/** What the caller states about the epochs that it signs. */
export interface Context {
  source: string;
  clock: number;
}

let compiled: Promise<WebAssembly.Module> | undefined;

function u64s(...values: number[]): number[] {
  return values.flatMap((value) => [value >>> 0, Math.floor(value / 2 ** 32)]);
}

function sized(bytes: Uint8Array, length = HASH_BYTES): Uint8Array {
  if (bytes.length !== length)
    throw new RangeError(`The signer expected ${length} bytes, not ${bytes.length}.`);
  return bytes;
}

function keyBuffers(secret: Uint8Array, key: SigningKey): Buffer[] {
  return [sized(secret), sized(key.id), Uint32Array.of(key.capacity, ...u64s(key.firstEpoch))];
}

function contextBuffers({ source, clock }: Context): Buffer[] {
  const name = utf8(source);
  if (name.length > LIMITS.nameBytes)
    throw new RangeError(`A source's name is at most ${LIMITS.nameBytes} bytes.`);
  return [Uint32Array.from(u64s(clock)), name];
}

/** The firmware's signer (see firmware/include/coldseal.h), in an instance of its own. */
export class WasmSigner {
  readonly #instance: Instance;

  private constructor(instance: Instance) {
    this.#instance = instance;
  }

  static async load(): Promise<WasmSigner> {
    compiled ??= compile(new URL('../signer.wasm', import.meta.url));
    return new WasmSigner(await instantiate(await compiled));
  }

  #run(operation: (typeof OPERATIONS)[number], outputs: Buffer[], inputs: Buffer[]): void {
    const status = this.#instance.call(OPERATIONS.indexOf(operation), outputs, inputs);
    if (status !== 0) throw new RangeError(`The signer refused ${operation}: ${STATUSES[-status]}.`);
  }

  start(secret: Uint8Array, key: SigningKey, next: Position): void {
    const numbers = Uint32Array.from(u64s(next.epoch, next.entry));
    this.#run('start', [], [...keyBuffers(secret, key), numbers, sized(next.chain)]);
  }

  /** The seeds of `count` unsigned epochs, after skipping some. They are secret until signed. */
  nextSeeds(skip: number, count: number): Uint8Array {
    const seeds = new Uint8Array(count * SEED_BYTES);
    this.#run('nextSeeds', [seeds], [Uint32Array.of(skip)]);
    return seeds;
  }

  sign(
    plan: Plan,
    marks: Uint8Array,
    digests: Uint8Array,
    context: Context,
  ): { signatures: Uint8Array; chain: Uint8Array } {
    const count = plan.length / PLAN_WORDS;
    const signatures = new Uint8Array(count * HASH_BYTES);
    const chain = new Uint8Array(HASH_BYTES);
    const inputs = [plan, sized(marks, count), sized(digests, signatures.length), ...contextBuffers(context)];
    this.#run('sign', [signatures, chain], inputs);
    return { signatures, chain };
  }

  disclose(index: number): Uint8Array {
    const node = new Uint8Array(SEED_BYTES);
    this.#run('disclose', [node], [Uint32Array.of(index)]);
    return node;
  }

  handOver(
    secret: Uint8Array,
    successor: SigningKey,
    marks: number,
    context: Context,
  ): { signature: Uint8Array; chain: Uint8Array; disclosed: Uint8Array } {
    const out = new Uint8Array(2 * HASH_BYTES + SEED_BYTES);
    this.#run(
      'handOver',
      [out],
      [...keyBuffers(secret, successor), ...contextBuffers(context), Uint8Array.of(marks)],
    );
    const [signature, chain, disclosed] = [0, 1, 2].map((i) => itemsOf(out, HASH_BYTES, i));
    return { signature, chain, disclosed };
  }

  keyLogarithm(secret: Uint8Array): Uint8Array {
    const y = new Uint8Array(HASH_BYTES);
    this.#run('keyLogarithm', [y], [sized(secret)]);
    return y;
  }

  /** The logarithms of `count` table points after `P_first`, whose own is `before`. */
  tableLogarithms(secret: Uint8Array, before: Uint8Array, first: number, count: number): Uint8Array {
    const logarithms = new Uint8Array(count * HASH_BYTES);
    this.#run('tableLogarithms', [logarithms], [sized(secret), sized(before), Uint32Array.of(first)]);
    return logarithms;
  }

  /** Erases every secret that this instance has seen. */
  close(): void {
    this.#instance.wipe();
  }
}
