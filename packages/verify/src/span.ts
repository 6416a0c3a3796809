import {
  dataLengthOf,
  type EpochPlace,
  type Finding,
  type StoredEpoch,
  timeOf,
  type Umbrella,
  type UmbrellaOutline,
} from '@coldseal/format';
import type { Equation } from './equation.js';

/** An umbrella on its way through verification. */
export interface Span {
  umbrella: Umbrella;
  /** Its place among the archive's umbrellas. */
  index: number;
  /** The number of its first entry, as findings count. */
  entry: number;
  invalid: boolean;
  /** Whether valid hand-overs lead from the trusted key to its key. */
  keyProven: boolean;
  seeds?: Uint8Array;
  /** Set once the chain has been recomputed through it. */
  equation?: Equation;
  placements: Placement[];
}

/** Some epochs of a span: `[from, to)`. */
export interface Stretch {
  span: Span;
  from: number;
  to: number;
}

/** Where some epochs were found, or the bytes that stand where they should be. */
export interface Placement {
  from: number;
  to: number;
  offset: number;
  length: number;
  line: number | undefined;
  matched: boolean;
}

export function epochsOf({ span, from, to }: Stretch): StoredEpoch[] {
  return span.umbrella.epochs.slice(from, to);
}

export function lengthOf(stretch: Stretch): number {
  return dataLengthOf(epochsOf(stretch));
}

/** Entries that are in the file: links do not count. */
export function entriesOf(epochs: readonly StoredEpoch[]): number {
  let entries = 0;
  for (const epoch of epochs) if (!epoch.link) entries += epoch.count;
  return entries;
}

/** The line count after `epochs`. Lines are no longer counted once binary entries appear. */
export function linesAfter(line: number | undefined, epochs: readonly StoredEpoch[]): number | undefined {
  let next = line;
  for (const { link, count, framing, openLength } of epochs) {
    if (link || count === 0 || next === undefined) continue;
    next = framing === 'lines' ? next + count - (openLength > 0 ? 1 : 0) : undefined;
  }
  return next;
}

export type Where = Omit<Finding, 'kind' | 'message'>;

/** The fields of a finding about a stretch. */
export function whereOf(stretch: Stretch): Where {
  const { span, from } = stretch;
  const epochs = epochsOf(stretch);
  return {
    entry: span.entry + entriesOf(span.umbrella.epochs.slice(0, from)),
    count: entriesOf(epochs),
    epoch: epochs[0].epoch,
    epochs: epochs.length,
    umbrella: span.index,
    time: timeOf(epochs[0].clock),
  };
}

export function wholeOf(span: Span): Stretch {
  return { span, from: 0, to: span.umbrella.epochs.length };
}

export function outlineOf({
  umbrella: { epochs },
  index,
  entry,
}: Pick<Span, 'umbrella' | 'index' | 'entry'>): UmbrellaOutline {
  return {
    umbrella: index,
    epoch: epochs[0].epoch,
    epochs: epochs.length,
    entry,
    count: entriesOf(epochs),
    firstClock: epochs[0].clock,
    lastClock: epochs[epochs.length - 1].clock,
  };
}

export function placesOf(span: Span): EpochPlace[] {
  const places: EpochPlace[] = [];
  let entry = span.entry;
  for (const placement of span.placements) {
    let { offset, line } = placement;
    for (const stored of epochsOf({ span, ...placement })) {
      const { epoch, count, source, clock, framing, recordSize, link } = stored;
      const length = placement.matched ? dataLengthOf([stored]) : placement.length;
      const shown = framing === 'lines' ? line : undefined;
      places.push({
        epoch,
        entry,
        count,
        source,
        clock,
        framing,
        recordSize,
        link,
        offset,
        length,
        line: shown,
      });
      entry += entriesOf([stored]);
      if (!placement.matched) continue;
      offset += length;
      line = linesAfter(line, [stored]);
    }
  }
  return places;
}
