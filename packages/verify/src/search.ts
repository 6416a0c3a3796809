import { anchorWindow, firstWithData, KIB, MIB } from '@coldseal/format';
import type { Matcher } from './match.js';
import { epochsOf, type Stretch } from './span.js';

/** The smallest stretch that can be confirmed: an epoch or an umbrella, by the precision. */
export interface Unit extends Stretch {
  /** Signed bytes between the start of the unit that failed and this one. */
  distance: number;
  length: number;
}

export interface Lookahead {
  /** From the unit that failed onwards. */
  units: Unit[];
  /** No more can be had: the proof has ended, or memory allows no more. */
  exhausted: boolean;
}

/** Skip `skip` units; the next one starts at `offset`. */
export interface Resumption {
  skip: number;
  offset: number;
}

export interface Break {
  /** Where the failed unit was expected, and how much matched data lies just before. */
  offset: number;
  matchedBefore: number;
  /** How far the end of the data is from where the proof expects it. */
  shiftAtEnd: number;
  lookAhead(distance: number): Promise<Lookahead>;
}

const FIRST_RADIUS = 64 * KIB;
const SCAN_BYTES = 4 * MIB;
const MAX_CANDIDATES = 2 ** 17;
/** What starting a try costs, in bytes of hashing. */
const TRY_OVERHEAD = 16 * KIB;
/** In repetitive data an anchor matches all over. This much is spent on one unit in one round. */
const BYTES_PER_UNIT = 24 * MIB;
const MIN_TRIES_PER_UNIT = 8;

/** Units by the window of their anchor, and then by the anchor, nearest first. */
function indexAnchors(units: Unit[]): Map<number, Map<number, number[]>> {
  const windows = new Map<number, Map<number, number[]>>();
  units.forEach((unit, skip) => {
    const epoch = unit.span.invalid ? undefined : firstWithData(epochsOf(unit));
    if (!epoch) return;
    const window = anchorWindow(epoch.byteLength);
    const anchors = windows.get(window) ?? new Map<number, number[]>();
    windows.set(window, anchors);
    const sharing = anchors.get(epoch.anchor);
    if (sharing) sharing.push(skip);
    else anchors.set(epoch.anchor, [skip]);
  });
  return windows;
}

/** Of units that share an anchor, the two that lie around `distance`. */
function nearest(skips: number[], units: Unit[], distance: number): number[] {
  let low = 0;
  for (let high = skips.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (units[skips[middle]].distance < distance) low = middle + 1;
    else high = middle;
  }
  return skips.slice(Math.max(0, low - 1), low + 1);
}

/** Finds where the data agrees with the proof again, after a unit has failed. */
export class Search {
  readonly #matcher: Matcher;
  /** Bytes that may still be hashed in vain. Anchors are not signed, so they may all be decoys. */
  #budget: number;
  #searched = false;

  constructor(matcher: Matcher) {
    this.#matcher = matcher;
    this.#budget = 4 * matcher.data.size + 8192 * MIB;
  }

  /** Looks ever farther, so that the work follows the size of the damage and not of the file. */
  async resume(at: Break): Promise<Resumption> {
    const { size } = this.#matcher.data;
    const [failed] = (await at.lookAhead(0)).units;
    const firstRadius = Math.max(FIRST_RADIUS, 2 * failed.length);
    // Among identical lines, a removal first shows at a later unit, which then starts early.
    const earliest = at.offset - Math.min(at.matchedBefore, Math.max(0, failed.length - 1));

    const afterRemoval =
      this.#searched || -at.shiftAtEnd <= failed.length ? undefined : await this.#afterOneRemoval(at, failed);
    this.#searched = true;
    if (afterRemoval) return afterRemoval;

    for (let radius = firstRadius; ; radius *= 4) {
      const { units, exhausted } = await at.lookAhead(radius);
      const shifted = (skip: number, shift: number): Resumption[] =>
        radius === firstRadius && skip < units.length
          ? [{ skip, offset: at.offset + units[skip].distance + shift }]
          : [];
      // If one of these holds, a single edit explains all the rest of the file.
      const endAligned = [...shifted(0, at.shiftAtEnd), ...shifted(1, at.shiftAtEnd)];
      const anchored =
        this.#budget > 0 ? await this.#findAnchored(units, at.offset, earliest, at.offset + radius) : [];
      // Among identical lines a far match proves little, so the next unit gets its chance nearby first.
      const near = Math.abs(at.shiftAtEnd) > radius ? anchored.filter(({ skip }) => skip <= 1) : [];
      for (const { skip, offset } of new Set([...near, ...endAligned, ...anchored, ...shifted(1, 0)])) {
        const allowed = skip === 0 ? offset >= earliest && offset !== at.offset : offset >= at.offset;
        if (allowed && (await this.#confirm(units[skip], offset))) return { skip, offset };
      }
      if (this.#budget <= 0) return { skip: 1, offset: Math.min(size, at.offset + failed.length) };

      const last = units[units.length - 1];
      const signed = last.distance + last.length;
      if (exhausted && (at.offset + radius >= size || radius > 4 * (signed + Math.max(0, at.shiftAtEnd)))) {
        // None of these is there. What follows them is looked for where the end of the data suggests.
        return {
          skip: units.length,
          offset: Math.min(size, at.offset + Math.max(0, signed + Math.min(0, at.shiftAtEnd))),
        };
      }
    }
  }

  /** If all that the file lacks was cut out here, that beats any nearer match in a log that repeats itself. */
  async #afterOneRemoval(
    { offset: expected, shiftAtEnd, lookAhead }: Break,
    failed: Unit,
  ): Promise<Resumption | undefined> {
    const { units } = await lookAhead(4 * failed.length - shiftAtEnd);
    const first = units.findIndex(({ distance }) => distance + shiftAtEnd >= 0);
    for (const skip of first < 0 ? [] : [first, first + 1].filter((index) => index < units.length)) {
      const offset = expected + units[skip].distance + shiftAtEnd;
      if (await this.#confirm(units[skip], offset)) return { skip, offset };
    }
    return undefined;
  }

  async #confirm(unit: Unit, offset: number): Promise<boolean> {
    if (unit.length === 0 || unit.span.invalid) return false;
    if ((await this.#matcher.match(unit, offset)) === unit.to - unit.from) return true;
    this.#budget -= unit.length + TRY_OVERHEAD;
    return false;
  }

  /** Places between `from` and `to` where a unit's anchor appears, the smallest edit first. */
  async #findAnchored(units: Unit[], expected: number, from: number, to: number): Promise<Resumption[]> {
    const { data, engine } = this.#matcher;
    const [{ recordSize }] = epochsOf(units[0]);
    const found: (Resumption & { skipped: number; shift: number })[] = [];
    for (const [window, anchors] of indexAnchors(units)) {
      const sorted = Uint32Array.from(anchors.keys()).sort();
      const end = Math.min(data.size, to + window);
      const enough = found.length + MAX_CANDIDATES;
      for (let start = from; start + window <= end && found.length < enough; ) {
        const { hits, scanned } = await engine.lenderOf(data)(
          start,
          Math.min(end - start, SCAN_BYTES),
          (bytes) => engine.kernel.findAnchors(bytes, window, sorted),
        );
        for (let i = 0; i < hits.length; i += 2) {
          const offset = start + hits[i];
          const distance = offset - expected;
          for (const skip of nearest(anchors.get(hits[i + 1]) ?? [], units, distance)) {
            const shift = Math.abs(distance - units[skip].distance);
            // Whole records are removed far more often than parts of one.
            const ragged = recordSize > 0 && shift % recordSize > 0 ? units[0].length : 0;
            found.push({
              skip,
              offset,
              skipped: Math.max(units[skip].distance, Math.abs(distance)) + ragged,
              shift,
            });
          }
        }
        start += scanned;
      }
    }
    const spent = new Map<number, number>();
    let affordable = this.#budget;
    return found
      .sort((a, b) => a.skipped - b.skipped || a.shift - b.shift)
      .filter(({ skip }) => {
        const cost = units[skip].length + TRY_OVERHEAD;
        const before = spent.get(skip) ?? 0;
        if (affordable <= 0 || before >= Math.max(BYTES_PER_UNIT, MIN_TRIES_PER_UNIT * cost)) return false;
        spent.set(skip, before + cost);
        affordable -= cost;
        return true;
      });
  }
}
