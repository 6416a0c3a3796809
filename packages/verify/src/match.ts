import {
  type ByteSource,
  dataLengthOf,
  EMPTY_SHAPE,
  type Engine,
  type EpochDigests,
  firstDifference,
  HASH_BYTES,
  itemsOf,
  type Precision,
  planOf,
  SEED_BYTES,
  seedsOf,
} from '@coldseal/format';
import { equationOf } from './equation.js';
import { epochsOf, type Stretch } from './span.js';

/** Compares the data with what the proof says was signed. */
export class Matcher {
  readonly engine: Engine;
  readonly data: ByteSource;
  readonly precision: Precision;

  constructor(engine: Engine, data: ByteSource, precision: Precision) {
    this.engine = engine;
    this.data = data;
    this.precision = precision;
  }

  /** The digests of the bytes at `offset`, taken as these epochs. Links keep their stored digests. */
  async digest(stretch: Stretch, offset: number): Promise<EpochDigests> {
    const { span, from, to } = stretch;
    const epochs = epochsOf(stretch);
    span.seeds ??= seedsOf(this.engine.kernel, span.umbrella);
    const result = await this.engine.digest({
      source: this.data,
      offset,
      plan: planOf(epochs.map((epoch) => (epoch.link ? EMPTY_SHAPE : epoch))),
      seeds: itemsOf(span.seeds, SEED_BYTES, from, to),
    });
    epochs.forEach(({ link }, i) => {
      if (link) result.digests.set(itemsOf(span.umbrella.digests, HASH_BYTES, from + i), i * HASH_BYTES);
    });
    return result;
  }

  /**
   * How many of the stretch's epochs, from its front, the bytes at `offset` match. At `umbrella`
   * precision the stretch is a whole umbrella, and that is all or none.
   */
  async match(stretch: Stretch, offset: number): Promise<number> {
    const { span, from } = stretch;
    const { epochs, digests: stored } = span.umbrella;
    let to = stretch.to;
    for (let end = offset + dataLengthOf(epochsOf(stretch)); end > this.data.size && to > from; ) {
      end -= dataLengthOf([epochs[--to]]);
    }
    if (to === from || (to < stretch.to && this.precision === 'umbrella')) return 0;
    // Nothing vouches for the bytes of an invalid epoch. They only take up their room.
    if (span.invalid) return to - from;

    const { digests, framed } = await this.digest({ span, from, to }, offset);
    const wellFramed = framed.includes(0) ? framed.indexOf(0) : framed.length;
    if (this.precision === 'epoch') {
      const agreeing = Math.floor(
        firstDifference(digests, itemsOf(stored, HASH_BYTES, from, to)) / HASH_BYTES,
      );
      return Math.min(wellFramed, agreeing);
    }
    const equation =
      wellFramed === framed.length ? equationOf(this.engine.kernel, span.umbrella, digests) : undefined;
    span.equation ??= equation;
    return equation ? to - from : 0;
  }
}
