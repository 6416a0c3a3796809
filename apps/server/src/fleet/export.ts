import type { api } from '@coldseal/client';
import { using } from '@coldseal/engine/node';
import {
  ColdsealError,
  chunksOf,
  dataLengthOf,
  type EpochPlace,
  encodeProofEnd,
  encodeProofOpening,
  encodeSuccession,
  encodeUmbrellaRecord,
  endOf,
  type Lineage,
  totalOf,
  type UmbrellaRecord,
} from '@coldseal/format';
import type { Holdings } from '../catalogue/catalogue.js';
import { forEachJob } from '../jobs/runner.js';
import { extentOf } from '../segment-facts.js';
import { openRequired } from '../storage/layout.js';
import type { Storage } from '../storage/storage.js';
import { readStoredProof, STORED_PRECISION } from '../stored-proof.js';
import { archiveOf, type Placed, surveyOf } from './archive.js';
import { missingRows } from './assemble.js';
import type { Parts } from './parts.js';
import { isNarrowed, Selection } from './selection.js';

/** Bytes of a stored object: `[start, end)`. */
export interface Slice {
  path: string;
  start: number;
  end: number;
}

export function lengthOf(slices: Slice[]): number {
  return totalOf(slices, ({ start, end }) => end - start);
}

/** The bytes `[from, to)` of the slices laid end to end. */
export async function* readSlices(
  storage: Storage,
  slices: Slice[],
  from: number,
  to: number,
): AsyncGenerator<Uint8Array> {
  let passed = 0;
  for (const { path, start, end } of slices) {
    const first = Math.max(start, start + from - passed);
    const last = Math.min(end, start + to - passed);
    passed += end - start;
    if (first >= last) continue;
    const object = await openRequired(storage, path);
    try {
      yield* chunksOf(object, first, last);
    } finally {
      await object.close();
    }
  }
}

/** The selected epochs' bytes as they now lie, with whatever was inserted after each. */
function slicesOf(path: string, places: EpochPlace[], size: number, selection: Selection): Slice[] {
  const slices: Slice[] = [];
  places.forEach((place, i) => {
    if (!selection.includes(place)) return;
    const start = i === 0 ? 0 : place.offset;
    const end = Math.max(place.offset + place.length, places.at(i + 1)?.offset ?? size);
    const last = slices.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else slices.push({ path, start, end });
  });
  return slices;
}

/** Part or all of a device's archive as one data file and one proof. Damage is exported as it is. */
export class Export {
  readonly #parts: Parts;
  readonly #holdings: Holdings;
  readonly #selection: Selection;
  readonly #segments: Placed[];

  private constructor(parts: Parts, holdings: Holdings, selection: Selection, segments: Placed[]) {
    this.#parts = parts;
    this.#holdings = holdings;
    this.#selection = selection;
    this.#segments = segments;
  }

  /** Segments are written once, so those up to the id `snapshot` always give the same export. */
  static async open(
    parts: Parts,
    holdings: Holdings,
    asked: api.Selection,
    snapshot: number,
  ): Promise<Export> {
    const lost = isNarrowed(asked) ? undefined : missingRows(holdings);
    // A shorter archive would verify, and hide the loss.
    if (lost)
      throw new ColdsealError('unreadable', `${lost.message} A narrower range can still be exported.`);
    const archive = archiveOf(holdings.segments.filter(({ id }) => id <= snapshot));
    const selection = await Selection.resolve(surveyOf(parts.jobs, holdings), archive, asked);
    const segments = archive.filter(({ facts }) =>
      selection.spans(facts.start.epoch, extentOf(facts).epochs),
    );
    if (segments.length === 0) {
      throw new ColdsealError(
        'nothing-to-check',
        `${holdings.device.name} has no entries there, so there is nothing to export.`,
      );
    }
    return new Export(parts, holdings, selection, segments);
  }

  async #slicesOf(segment: Placed): Promise<Slice[]> {
    const { path } = segment;
    const share = this.#selection.shareOf(segment);
    if (share === 'none') return [];
    if (share === 'all')
      return using(this.#parts.storage.open(path), async (data) => [
        { path, start: 0, end: data?.size ?? 0 },
      ]);
    // If lines were added or removed, only a check knows where each epoch now lies.
    const { places, placesProven, size, check } = await surveyOf(this.#parts.jobs, this.#holdings)(segment);
    if (!placesProven)
      throw new ColdsealError(
        'unreadable',
        `The proof of ${path} is damaged, so only all of that segment can be exported. ${check.findings.at(-1)?.message}`,
      );
    return slicesOf(path, places, size, this.#selection);
  }

  async data(): Promise<Slice[]> {
    const slices = new Map<Placed, Slice[]>();
    await forEachJob(
      this.#parts.jobs,
      this.#segments,
      async (segment) => void slices.set(segment, await this.#slicesOf(segment)),
    );
    return this.#segments.flatMap((segment) => slices.get(segment) ?? []);
  }

  /** An umbrella's signature cannot be split, so its epochs outside the selection become links. */
  async *#records(): AsyncGenerator<UmbrellaRecord & { lineage: Lineage }> {
    for (const segment of this.#segments) {
      const { lineage, umbrellas } = await readStoredProof(this.#parts.storage, segment);
      for (const umbrella of umbrellas) {
        if (segment.kind === 'invalid') yield { type: 'invalid', umbrella, lineage };
        else if (this.#selection.spans(umbrella.epochs[0].epoch, umbrella.epochs.length)) {
          const epochs = umbrella.epochs.map((epoch) => ({
            ...epoch,
            link: !this.#selection.includes(epoch),
          }));
          yield { type: 'umbrella', umbrella: { ...umbrella, epochs }, lineage };
        }
      }
    }
  }

  /** Reads every stored proof, so one that is damaged is named before any download starts. */
  async entries(): Promise<number> {
    let entries = 0;
    try {
      for await (const { umbrella } of this.#records())
        entries += totalOf(umbrella.epochs, ({ link, count }) => (link ? 0 : count));
    } catch (error) {
      if (!(error instanceof ColdsealError)) throw error;
      throw new ColdsealError(
        error.code,
        `${error.message} An audit names its entries; the ranges around them can still be exported.`,
      );
    }
    return entries;
  }

  async *proof(): AsyncGenerator<Uint8Array> {
    const labels = { device: this.#holdings.device.name, scope: this.#selection.source ?? '' };
    let handOvers: number | undefined;
    let dataLength = 0;
    let last: UmbrellaRecord | undefined;
    for await (const { lineage, ...record } of this.#records()) {
      if (handOvers === undefined) yield encodeProofOpening(STORED_PRECISION, lineage, labels);
      else yield* lineage.successions.slice(handOvers).map(encodeSuccession);
      handOvers = lineage.successions.length;
      yield encodeUmbrellaRecord(record, STORED_PRECISION);
      dataLength += dataLengthOf(record.umbrella.epochs);
      last = record;
    }
    if (last) yield encodeProofEnd({ ...endOf(last.umbrella), dataLength });
  }
}
