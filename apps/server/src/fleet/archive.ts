// A device's segments, seen as one archive.
import type { api } from '@coldseal/client';
import { type Finding, findingsAt, verdictOf } from '@coldseal/format';
import type { Holdings, SegmentRecord } from '../catalogue/catalogue.js';
import type { CheckedSegment, CheckJob } from '../jobs/check-segment.js';
import type { JobRunner } from '../jobs/runner.js';

export interface Placed extends SegmentRecord {
  /** The number of its first umbrella in the archive. */
  firstUmbrella: number;
}

export function holdsValidEpochs({ kind }: SegmentRecord): boolean {
  return kind === 'inbox' || kind === 'archived';
}

/**
 * What an audit or an export walks, in the log's order: the archived segments, and one invalid epoch
 * for each number that no valid one has filled.
 */
export function archiveOf(segments: SegmentRecord[]): Placed[] {
  const valid = segments.filter(holdsValidEpochs);
  const placed: Placed[] = [];
  let firstUmbrella = 0;
  let nextValid = 0;
  for (const segment of segments) {
    const { epoch } = segment.facts.start;
    while (nextValid < valid.length && valid[nextValid].facts.end.epoch <= epoch) nextValid++;
    const filled = (valid.at(nextValid)?.facts.start.epoch ?? Number.POSITIVE_INFINITY) <= epoch;
    if (segment.kind === 'archived') {
      placed.push({ ...segment, firstUmbrella });
      firstUmbrella += segment.facts.umbrellas.length;
    } else if (segment.kind === 'invalid' && !filled && placed.at(-1)?.facts.start.epoch !== epoch) {
      placed.push({ ...segment, firstUmbrella });
    }
  }
  return placed;
}

export function checkJobOf(
  { device }: Pick<Holdings, 'device'>,
  { kind, path, facts, check, firstUmbrella }: Placed,
): CheckJob {
  return {
    owner: { name: device.name, keyId: device.keyId },
    segment: { kind, path, facts, check },
    firstUmbrella,
  };
}

/** Checks a segment, and says where each of its epochs lies. */
export type Survey = (segment: Placed) => Promise<CheckedSegment>;

export function surveyOf(jobs: JobRunner, holdings: Holdings): Survey {
  return (segment) => jobs.run('checkSegment', { ...checkJobOf(holdings, segment), withPlaces: true });
}

/** The status of some epochs of a segment, given the device's findings. */
export function statusAt(
  segment: SegmentRecord,
  findings: Finding[],
  epoch: number,
  epochs: number,
): api.Status {
  const verdict = verdictOf(findingsAt(findings, epoch, epochs));
  return verdict === 'intact' && !segment.check ? 'unaudited' : verdict;
}
