import { KIB } from '@coldseal/format';
import type { Damage } from './damage.js';
import type { Matcher } from './match.js';
import { Search } from './search.js';
import { epochsOf, lengthOf, linesAfter, type Span, type Stretch, whereOf } from './span.js';
import { SpanQueue } from './span-queue.js';

export interface AlignmentListener {
  /** Every epoch of the span is placed or given up. */
  onSpan(span: Span): Promise<void>;
  /** Returns the line number after the damage. */
  onDamage(damage: Damage): Promise<number | undefined>;
  onProgress(signedBytes: number): void;
}

const CAUTIOUS_BYTES = 64 * KIB;
const MAX_REQUESTS = 64;

/**
 * Walks the proof and the data together. Every epoch either matches its bytes or lies in reported
 * damage, and so does every byte.
 */
export class Alignment {
  readonly #matcher: Matcher;
  readonly #queue: SpanQueue;
  readonly #search: Search;
  readonly #signedLength: number;
  readonly #listener: AlignmentListener;

  #offset = 0;
  #signedOffset = 0;
  #line: number | undefined = 1;
  #matchedSinceDamage = 0;
  #damaged = false;
  #lastMatched: Stretch | undefined;
  /** Stays open until data matches again, so that neighbouring failures become one finding. */
  #damage: Damage | undefined;

  constructor(
    matcher: Matcher,
    spans: AsyncIterator<Span>,
    signedLength: number,
    listener: AlignmentListener,
  ) {
    this.#matcher = matcher;
    this.#queue = new SpanQueue(spans, matcher.precision);
    this.#search = new Search(matcher);
    this.#signedLength = signedLength;
    this.#listener = listener;
  }

  async run(): Promise<void> {
    while (!(await this.#matchToEnd())) await this.#skipDamage();
    const { size } = this.#matcher.data;
    if (this.#offset < size) this.#openDamage(undefined).end = size;
    await this.#closeDamage();
  }

  /** Hashing ahead is wasted if there is damage before it, so after damage it restarts small. */
  #bytesAhead(): number {
    const { appetite } = this.#matcher.engine;
    return this.#damaged ? Math.min(appetite, CAUTIOUS_BYTES + this.#matchedSinceDamage / 4) : appetite;
  }

  /** Keeps the engine fed with the stretches to come. Returns false at the first that fails. */
  async #matchToEnd(): Promise<boolean> {
    const requests: { stretch: Stretch; matched: Promise<number> }[] = [];
    let requested: Stretch | undefined;
    let requestedEnd = this.#offset;
    try {
      for (;;) {
        const ahead = this.#bytesAhead();
        while (
          requests.length === 0 ||
          (requestedEnd - this.#offset < ahead && requests.length < MAX_REQUESTS)
        ) {
          const stretch = await this.#queue.next(requested, ahead / 4);
          if (!stretch) break;
          const matched = this.#matcher.match(stretch, requestedEnd);
          // A failure is seen when its turn comes.
          matched.catch(() => {});
          requests.push({ stretch, matched });
          requested = stretch;
          requestedEnd += lengthOf(stretch);
        }
        const request = requests.shift();
        if (!request) return true;
        const to = request.stretch.from + (await request.matched);
        if (to > request.stretch.from) await this.#accept({ ...request.stretch, to });
        if (to < request.stretch.to) return false;
      }
    } finally {
      await Promise.allSettled(requests.map(({ matched }) => matched));
    }
  }

  async #accept(stretch: Stretch): Promise<void> {
    const length = lengthOf(stretch);
    if (length > 0) await this.#closeDamage(stretch);
    await this.#place(stretch, length, true);
    this.#offset += length;
    this.#matchedSinceDamage += length;
    this.#line = linesAfter(this.#line, epochsOf(stretch));
    if (length > 0 || !this.#lastMatched) this.#lastMatched = stretch;
  }

  async #place(stretch: Stretch, length: number, matched: boolean): Promise<void> {
    const { span, from, to } = stretch;
    span.placements.push({ from, to, offset: this.#offset, length, line: this.#line, matched });
    this.#signedOffset += lengthOf(stretch);
    this.#listener.onProgress(this.#signedOffset);
    if (this.#queue.take(stretch)) await this.#listener.onSpan(span);
  }

  async #skipDamage(): Promise<void> {
    const { skip, offset } = await this.#search.resume({
      offset: this.#offset,
      matchedBefore: this.#matchedSinceDamage,
      shiftAtEnd: this.#matcher.data.size - this.#offset - (this.#signedLength - this.#signedOffset),
      lookAhead: (distance) => this.#queue.lookAhead(distance),
    });
    const damage = this.#openDamage(await this.#queue.next(undefined, 0));
    damage.end = offset;
    for (let skipped = 0; skipped < skip; skipped++) {
      const unit = (await this.#queue.next(undefined, 0)) as Stretch;
      const { count, epoch, epochs } = whereOf(unit);
      damage.lost ??= { ...whereOf(unit), count: 0 };
      damage.lost.count += count;
      damage.lost.epochs = Math.max(1, epoch + epochs - damage.lost.epoch);
      damage.signedLength += lengthOf(unit);
      await this.#place(unit, offset - this.#offset, false);
    }
    this.#offset = offset;
    this.#matchedSinceDamage = 0;
    this.#damaged = true;
  }

  #openDamage(first: Stretch | undefined): Damage {
    const start = this.#offset;
    this.#damage ??= {
      start,
      end: start,
      line: this.#line,
      signedLength: 0,
      first,
      before: this.#lastMatched,
    };
    return this.#damage;
  }

  async #closeDamage(after?: Stretch): Promise<void> {
    if (!this.#damage) return;
    this.#line = await this.#listener.onDamage({ ...this.#damage, after });
    this.#damage = undefined;
  }
}
