import type { Precision } from '@coldseal/format';
import type { Lookahead, Unit } from './search.js';
import { lengthOf, type Span, type Stretch } from './span.js';

/** Bounds the memory of a search at about 100 MB: 33 million entries in full epochs. */
const MAX_LOOKAHEAD_EPOCHS = 2 ** 17;

/** The epochs that are not placed yet, read from the proof only as far as anyone looks. */
export class SpanQueue {
  readonly #source: AsyncIterator<Span>;
  readonly #precision: Precision;
  readonly #spans: Span[] = [];
  /** How many epochs of the first span are placed. */
  #placed = 0;

  constructor(source: AsyncIterator<Span>, precision: Precision) {
    this.#source = source;
    this.#precision = precision;
  }

  async #after(span: Span | undefined): Promise<Span | undefined> {
    // A span that has left the queue is not found, and then the first one is next.
    const index = span ? this.#spans.lastIndexOf(span) + 1 : 0;
    if (index === this.#spans.length) {
      const next = await this.#source.next();
      if (!next.done) this.#spans.push(next.value);
    }
    return this.#spans[index];
  }

  /** The stretch after `previous`, or the first. It stops once it has `bytes`, if the precision allows. */
  async next(previous: Stretch | undefined, bytes: number): Promise<Stretch | undefined> {
    const continues = previous && previous.to < previous.span.umbrella.epochs.length;
    const span = continues ? previous.span : await this.#after(previous?.span);
    if (!span) return undefined;
    const { epochs } = span.umbrella;
    const from = continues ? previous.to : previous ? 0 : this.#placed;
    if (this.#precision === 'umbrella') return { span, from, to: epochs.length };
    let to = from;
    let length = 0;
    do length += epochs[to++].byteLength;
    while (to < epochs.length && length < bytes);
    return { span, from, to };
  }

  async lookAhead(distance: number): Promise<Lookahead> {
    const units: Unit[] = [];
    let reached = 0;
    for (let epochs = 0; epochs < MAX_LOOKAHEAD_EPOCHS; ) {
      if (reached > distance) return { units, exhausted: false };
      const stretch = await this.next(units.at(-1), 0);
      if (!stretch) break;
      const length = lengthOf(stretch);
      units.push({ span: stretch.span, from: stretch.from, to: stretch.to, distance: reached, length });
      reached += length;
      epochs += stretch.to - stretch.from;
    }
    return { units, exhausted: true };
  }

  /** Takes the stretch at the front out of the queue. Says whether that finished its span. */
  take({ span, to }: Stretch): boolean {
    const finished = to === span.umbrella.epochs.length;
    if (finished) this.#spans.shift();
    this.#placed = finished ? 0 : to;
    return finished;
  }
}
