import {
  type ByteSource,
  DEFAULTS,
  type Engine,
  type Layout,
  type Lend,
  LIMITS,
  MIB,
  PLAN_WORDS,
  type Plan,
  planLength,
} from '@coldseal/format';

export interface Batch {
  offset: number;
  length: number;
  plan: Plan;
  /** No whole entry follows. */
  last: boolean;
}

/** Divides a source into epochs, from an offset on. */
export class Planner {
  readonly #engine: Engine;
  readonly #size: number;
  readonly #lend: Lend;
  readonly #layout: Layout;
  /** Epochs that are found but not taken, and where they end. */
  #found: Plan = new Uint32Array(0);
  #foundEnd: number;
  #window = MIB;
  /** The end of what was taken. */
  offset: number;

  constructor(engine: Engine, source: ByteSource, offset: number, layout: Layout) {
    this.#engine = engine;
    this.#size = source.size;
    this.#lend = engine.lenderOf(source);
    this.#layout = layout;
    this.#foundEnd = offset;
    this.offset = offset;
  }

  async hasMore(): Promise<boolean> {
    while (this.#found.length === 0 && this.#foundEnd < this.#size) {
      const length = Math.min(this.#window, this.#size - this.#foundEnd);
      const last = this.#foundEnd + length === this.#size;
      this.#found = await this.#lend(this.#foundEnd, length, (bytes) =>
        this.#engine.kernel.splitEpochs(bytes, this.#layout, DEFAULTS.epochEntries, last),
      );
      this.#foundEnd += planLength(this.#found);
      if (this.#found.length === 0 && (last || length >= LIMITS.epochBytes)) return false;
      // The partial epoch at the end of a window is read again, so windows hold several.
      if (this.#found.length < 4 * PLAN_WORDS) this.#window = Math.min(2 * this.#window, LIMITS.epochBytes);
    }
    return this.#found.length > 0;
  }

  /** Takes epochs until there are `maxEpochs`, or `enoughBytes` of them. */
  async take(maxEpochs: number, enoughBytes = Number.POSITIVE_INFINITY): Promise<Batch> {
    const { offset } = this;
    const plan = new Uint32Array(maxEpochs * PLAN_WORDS);
    let taken = 0;
    const wanting = (): boolean => taken < plan.length && this.offset - offset < enoughBytes;
    while (wanting() && (await this.hasMore())) {
      const start = taken;
      for (; wanting() && taken - start < this.#found.length; taken += PLAN_WORDS)
        this.offset += this.#found[taken - start];
      plan.set(this.#found.subarray(0, taken - start), start);
      this.#found = this.#found.subarray(taken - start);
    }
    return {
      offset,
      length: this.offset - offset,
      plan: plan.subarray(0, taken),
      last: !(await this.hasMore()),
    };
  }
}
