import type { api } from '@coldseal/client';
import type { Finding } from '@coldseal/format';
import { extentOf } from '../segment-facts.js';
import type { Placed, Survey } from './archive.js';
import { type Bounds, boundsOf, clocksMeet, entriesMeet } from './bounds.js';

export function isNarrowed({ from, to, source }: api.Selection): boolean {
  return from !== undefined || to !== undefined || source !== undefined;
}

/**
 * The epochs that an audit or an export is narrowed to. They run from the first epoch within the
 * bounds to the last, so a clock that jumped leaves no hole.
 */
export class Selection {
  readonly source: string | undefined;
  readonly #asked: api.Selection;
  readonly #bounds: Bounds;
  #first = 0;
  #next = Number.POSITIVE_INFINITY;

  private constructor(asked: api.Selection) {
    this.source = asked.source;
    this.#asked = asked;
    this.#bounds = boundsOf(asked);
  }

  static async resolve(survey: Survey, archive: Placed[], asked: api.Selection): Promise<Selection> {
    const selection = new Selection(asked);
    if (!isNarrowed(asked)) return selection;
    const candidates = archive.filter(({ facts }) => {
      const { entry, count } = extentOf(facts);
      return selection.#wants(facts.sources, entry, count, facts.minClock, facts.maxClock);
    });
    const first = await selection.#firstWanted(survey, candidates, 0);
    const last = await selection.#firstWanted(survey, candidates.toReversed(), -1);
    selection.#first = first ?? 0;
    selection.#next = last === undefined ? 0 : last + 1;
    return selection;
  }

  #wants(sources: string[], entry: number, count: number, minClock: number, maxClock?: number): boolean {
    const ofSource = this.source === undefined || sources.includes(this.source);
    return (
      ofSource && entriesMeet(this.#bounds, entry, count) && clocksMeet(this.#bounds, minClock, maxClock)
    );
  }

  /** In the first of the segments that has a wanted epoch: the first such (0), or the last (-1). */
  async #firstWanted(survey: Survey, segments: Placed[], which: 0 | -1): Promise<number | undefined> {
    for (const segment of segments) {
      const { places, placesProven } = await survey(segment);
      // Where the proof is in doubt, any epoch may be wanted, and must not be passed over.
      const wanted = placesProven
        ? places
            .filter(({ source, entry, count, clock }) => this.#wants([source], entry, count, clock))
            .map(({ epoch }) => epoch)
        : [segment.facts.start.epoch, segment.facts.end.epoch - 1];
      if (wanted.length > 0) return wanted.at(which);
    }
    return undefined;
  }

  /** Whether any of these epochs lies in the selected run, whatever its source. */
  spans(epoch: number, epochs: number): boolean {
    return epoch < this.#next && epoch + Math.max(epochs, 1) > this.#first;
  }

  includes({ epoch, source }: { epoch: number; source: string }): boolean {
    return this.spans(epoch, 1) && (this.source === undefined || source === this.source);
  }

  /** How much of a segment's data is selected, as far as the catalogue can tell. */
  shareOf({ facts, kind }: Placed): 'all' | 'some' | 'none' {
    const { epoch, epochs } = extentOf(facts);
    if (!this.spans(epoch, epochs)) return 'none';
    // Nothing vouches for the source that an invalid epoch names.
    if (kind === 'invalid') return 'all';
    if (this.source !== undefined && !facts.sources.includes(this.source)) return 'none';
    const oneSource = this.source === undefined || (facts.sources.length === 1 && !facts.successor);
    return oneSource && this.spans(epoch, 1) && this.spans(epoch + epochs - 1, 1) ? 'all' : 'some';
  }

  /** Whether a finding between segments, such as a gap, may concern what was asked for. */
  concerns(finding: Finding): boolean {
    const { from, to } = this.#asked;
    if (finding.kind === 'catalogue' || this.spans(finding.epoch, finding.epochs)) return true;
    // Missing epochs have no source and no clock, so beside the selection only entry numbers rule them out.
    const beside = finding.epoch + finding.epochs === this.#first || finding.epoch === this.#next;
    const { fromClock, toClock } = this.#bounds;
    const timed = Number.isFinite(fromClock) || Number.isFinite(toClock);
    const openSide = finding.epoch < this.#first ? from === undefined : to === undefined;
    return (
      entriesMeet(this.#bounds, finding.entry, finding.count) &&
      (!timed || beside || openSide) &&
      (finding.kind === 'gap' || this.#next > 0)
    );
  }
}
