import { FRAMINGS, type Layout, type Shape } from './header.js';
import type { ByteSource } from './source.js';

/** The shapes of consecutive epochs, packed for C: `PLAN_WORDS` numbers each, in `planOf`'s order. */
export type Plan = Uint32Array;
export const PLAN_WORDS = 5;

export function planOf(shapes: readonly Shape[]): Plan {
  const plan = new Uint32Array(shapes.length * PLAN_WORDS);
  let at = 0;
  for (const shape of shapes) {
    plan[at++] = shape.byteLength;
    plan[at++] = shape.count;
    plan[at++] = FRAMINGS.indexOf(shape.framing);
    plan[at++] = shape.recordSize;
    plan[at++] = shape.openLength;
  }
  return plan;
}

export function planLength(plan: Plan): number {
  let length = 0;
  for (let at = 0; at < plan.length; at += PLAN_WORDS) length += plan[at];
  return length;
}

export function shapesOf(plan: Plan): Shape[] {
  const shapes: Shape[] = [];
  for (let at = 0; at < plan.length; at += PLAN_WORDS) {
    shapes.push({
      byteLength: plan[at],
      count: plan[at + 1],
      framing: FRAMINGS[plan[at + 2]],
      recordSize: plan[at + 3],
      openLength: plan[at + 4],
    });
  }
  return shapes;
}

export interface EpochDigests {
  digests: Uint8Array;
  /** 1 for each epoch whose bytes divide into entries as its shape says. Other digests mean nothing. */
  framed: Uint8Array;
}

export interface AnchorHits {
  /** Pairs of a position and the anchor found there. */
  hits: Uint32Array;
  /** Positions below this were tried. It stops short when the hits fill their buffer. */
  scanned: number;
}

/** Hashing on the calling thread. Hashes, scalars and seeds travel packed end to end. */
export interface Kernel {
  /** Such as "native sha-ni" or "wasm simd". */
  readonly backend: string;
  /** Finds whole epochs at the front of `data`. With `last`, no data follows, so a short epoch may close. */
  splitEpochs(data: Uint8Array, layout: Layout, epochEntries: number, last: boolean): Plan;
  digestEpochs(data: Uint8Array, plan: Plan, seeds: Uint8Array): EpochDigests;
  anchorEpochs(data: Uint8Array, plan: Plan): Uint32Array;
  findAnchors(data: Uint8Array, window: number, sortedAnchors: Uint32Array): AnchorHits;
  /** Each epoch's chain value. `headerEnds` says where each encoded header stops. */
  chain(
    keyId: Uint8Array,
    before: Uint8Array,
    headers: Uint8Array,
    headerEnds: Uint32Array,
    digests: Uint8Array,
  ): Uint8Array;
  /** The sum of 32-byte little-endian numbers, mod q. */
  sumScalars(values: Uint8Array): Uint8Array;
  /** The seeds of the last `count` indices under a node of the seed tree. */
  expandSeeds(node: Uint8Array, height: number, position: number, count: number): Uint8Array;
  /** SHA-256 of each `size`-byte message. */
  hashEach(messages: Uint8Array, size: number): Uint8Array;
  countLines(data: Uint8Array): number;
}

/** Reads a source without allocating where it can. The bytes are valid only during `use`. */
export type Lend = <T>(offset: number, length: number, use: (bytes: Uint8Array) => T) => Promise<T>;

export interface DigestRequest {
  source: ByteSource;
  offset: number;
  plan: Plan;
  seeds: Uint8Array;
  withAnchors?: boolean;
}

export interface DigestResult extends EpochDigests {
  /** Zeros unless asked for. */
  anchors: Uint32Array;
}

/** A kernel, and a way to run it over stored bytes on many threads. */
export interface Engine {
  readonly kernel: Kernel;
  /** How much data to keep requested so that no thread idles. */
  readonly appetite: number;
  /** Starts threads early, if a source of this size will need them. */
  prepare(size: number): void;
  digest(request: DigestRequest): Promise<DigestResult>;
  lenderOf(source: ByteSource): Lend;
  close(): Promise<void>;
}
