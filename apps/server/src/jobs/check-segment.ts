import { isDeepStrictEqual } from 'node:util';
import { using } from '@coldseal/engine/node';
import {
  type ByteSource,
  bytesSource,
  ColdsealError,
  type EpochPlace,
  type Finding,
  fromHex,
  type Mode,
  NO_BYTES,
  type Umbrella,
} from '@coldseal/format';
import { findingOf, RESTORE, umbrellaHolds, verifyArchive } from '@coldseal/verify';
import type { NewSegment, SegmentCheck } from '../catalogue/catalogue.js';
import { extentOf, factsOf } from '../segment-facts.js';
import { MOUNT_MARKER, openRequired, proofPath } from '../storage/layout.js';
import { STORED_PRECISION } from '../stored-proof.js';
import type { JobContext, Owner } from './context.js';

export interface CheckJob {
  owner: Owner;
  segment: NewSegment;
  /** The number of its first umbrella in the device's archive. */
  firstUmbrella: number;
  mode?: Mode;
  withPlaces?: boolean;
}

export interface CheckedSegment {
  check: SegmentCheck;
  /** The data's size as stored now. */
  size: number;
  /** Empty unless asked for, and if the proof cannot be read. */
  places: EpochPlace[];
  /** The device signed the sources and clocks in `places`, whatever has become of the data. */
  placesProven: boolean;
}

async function verifyStored(
  { engine }: JobContext,
  job: CheckJob,
  data: ByteSource,
  proof: ByteSource,
): Promise<CheckedSegment> {
  const { facts, kind } = job.segment;
  const umbrellas: Umbrella[] = [];
  const places: EpochPlace[] = [];
  const { findings, notices, error, summary, precision } = await verifyArchive({
    engine,
    data,
    proof,
    trust: fromHex(job.owner.keyId),
    mode: job.mode,
    numbering: { entry: facts.start.entry + 1, umbrella: job.firstUmbrella },
    onUmbrella(_, placesOf, umbrella) {
      umbrellas.push(umbrella);
      if (job.withPlaces) places.push(...placesOf());
    },
  });
  if (error) throw new ColdsealError(error, summary);

  // Any other range that the key signed would verify too.
  const asCatalogued =
    kind === 'invalid'
      ? findings.some((finding) => finding.kind === 'invalid')
      : umbrellas.length > 0 &&
        precision === STORED_PRECISION &&
        isDeepStrictEqual(factsOf(umbrellas), facts);
  if (!asCatalogued) {
    const what = `the stored proof is not the one that the catalogue describes, so one of the two was altered. ${RESTORE}`;
    findings.push(findingOf('catalogue', extentOf(facts), what));
  }
  return {
    check: { findings, notices, checkedAt: Date.now() },
    size: data.size,
    places: asCatalogued ? places : [],
    placesProven:
      asCatalogued &&
      places.length > 0 &&
      (findings.length === 0 || umbrellas.every((one) => umbrellaHolds(engine.kernel, one, one.digests))),
  };
}

function unchecked(...findings: Finding[]): CheckedSegment {
  return {
    check: { findings, notices: [], checkedAt: Date.now() },
    size: 0,
    places: [],
    placesProven: false,
  };
}

/** Verifies a segment from its stored bytes. */
export async function checkSegment(context: JobContext, job: CheckJob): Promise<CheckedSegment> {
  const { storage } = context;
  const { path, facts } = job.segment;
  try {
    return await using(storage.open(path), async (data) => {
      if (!data) await (await openRequired(storage, MOUNT_MARKER)).close();
      return using(storage.open(proofPath(path)), async (proof) => {
        if (proof) return verifyStored(context, job, data ?? bytesSource(NO_BYTES), proof);
        if (data) throw new ColdsealError('unreadable', 'Its proof is missing from storage.');
        return unchecked(findingOf('removed', extentOf(facts), `deleted from storage. ${RESTORE}`));
      });
    });
  } catch (error) {
    if (!(error instanceof ColdsealError)) throw error;
    // Spoiling a proof must not erase the damage that was found while it could be read.
    const known = job.segment.check?.findings.filter(({ kind }) => kind !== 'unreadable') ?? [];
    return unchecked(
      ...known,
      findingOf(
        'unreadable',
        extentOf(facts),
        `could not be checked. ${error.message} Check the storage, or restore the segment from a backup.`,
      ),
    );
  }
}
