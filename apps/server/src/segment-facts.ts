import {
  dataLengthOf,
  endOf,
  type Framing,
  fromHex,
  type Position,
  startOf,
  toHex,
  totalOf,
  type Umbrella,
  type UmbrellaOutline,
} from '@coldseal/format';
import { outlineOf } from '@coldseal/verify';

export type StoredPosition = Omit<Position, 'chain'> & { chain: string };

/** What the catalogue keeps about a segment. All of it follows from the segment's proof. */
export interface SegmentFacts {
  keyId: string;
  start: StoredPosition;
  end: StoredPosition;
  bytes: number;
  framing: Framing;
  sources: string[];
  minClock: number;
  maxClock: number;
  /** The key that its last epoch hands over to. */
  successor: string | null;
  /** Numbered from 0 within the segment. */
  umbrellas: UmbrellaOutline[];
}

export function positionOf({ chain, ...numbers }: StoredPosition): Position {
  return { ...numbers, chain: fromHex(chain) };
}

function stored({ epoch, entry, chain }: Position): StoredPosition {
  return { epoch, entry, chain: toHex(chain) };
}

/** Of one or more umbrellas, in order. */
export function factsOf(umbrellas: Umbrella[]): SegmentFacts {
  const epochs = umbrellas.flatMap((umbrella) => umbrella.epochs);
  const last = umbrellas[umbrellas.length - 1];
  const { successor } = epochs[epochs.length - 1];
  return {
    keyId: toHex(last.key.id),
    start: stored(startOf(umbrellas[0])),
    end: stored(endOf(last)),
    bytes: totalOf(umbrellas, (umbrella) => dataLengthOf(umbrella.epochs)),
    framing: epochs[0].framing,
    sources: [...new Set(epochs.filter((epoch) => !epoch.successor).map(({ source }) => source))],
    minClock: epochs.reduce((least, { clock }) => Math.min(least, clock), Number.POSITIVE_INFINITY),
    maxClock: epochs.reduce((most, { clock }) => Math.max(most, clock), 0),
    successor: successor ? toHex(successor) : null,
    umbrellas: umbrellas.map((umbrella, index) =>
      outlineOf({ umbrella, index, entry: umbrella.epochs[0].firstEntry + 1 }),
    ),
  };
}

/** Some entries and their epochs, counted as in a finding. */
export interface Extent {
  entry: number;
  count: number;
  epoch: number;
  epochs: number;
}

export function extentOf({ start, end }: SegmentFacts): Extent {
  return {
    entry: start.entry + 1,
    count: end.entry - start.entry,
    epoch: start.epoch,
    epochs: end.epoch - start.epoch,
  };
}
