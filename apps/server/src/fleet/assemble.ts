// One report from the checks of single segments, and from how the segments join.
import {
  counted,
  type Finding,
  type Notice,
  numeral,
  type Position,
  spanned,
  totalOf,
} from '@coldseal/format';
import { clockNotice, findingOf, joinFinding, RESTORE } from '@coldseal/verify';
import type { Holdings, SegmentRecord } from '../catalogue/catalogue.js';
import { extentOf, positionOf } from '../segment-facts.js';
import { archiveOf, holdsValidEpochs } from './archive.js';

function joinOf(previous: SegmentRecord, next: SegmentRecord): Finding | undefined {
  const end = positionOf(previous.facts.end);
  const where = extentOf(next.facts);
  // An invalid epoch's header proves nothing, so only its number is compared.
  if (previous.kind === 'invalid' || next.kind === 'invalid') {
    return joinFinding(end, { ...end, epoch: where.epoch }, where, 'gap');
  }
  if (previous.facts.successor && next.facts.keyId === previous.facts.keyId) {
    return findingOf(
      'forked',
      where,
      'signed by a key that had already handed over. Treat that key as stolen.',
    );
  }
  return joinFinding(end, positionOf(next.facts.start), { ...where, count: 0, epochs: 1 }, 'gap');
}

function gapAtStart({ device }: Holdings, first: SegmentRecord): Finding | undefined {
  const start = positionOf(first.facts.start);
  const expected: Position = {
    ...start,
    epoch: device.startEpoch,
    entry: device.startEpoch === 0 ? 0 : start.entry,
  };
  return start.epoch > device.startEpoch
    ? joinFinding(expected, start, extentOf(first.facts), 'gap')
    : undefined;
}

/** The device's own row counts what was acknowledged, so a segment's row cannot vanish unseen. */
export function missingRows({ device, segments }: Holdings): Finding | undefined {
  const valid = segments.filter(holdsValidEpochs);
  const listed = totalOf(valid, ({ facts }) => extentOf(facts).epochs);
  if (listed === device.epochs) return undefined;
  const last = valid.at(-1)?.facts.end ?? { epoch: device.startEpoch, entry: 0 };
  const where = {
    entry: last.entry + 1,
    count: 0,
    epoch: last.epoch,
    epochs: Math.max(0, device.nextEpoch - last.epoch),
  };
  const message = `The service acknowledged ${counted(device.epochs, 'epoch')}, but its catalogue lists ${numeral(listed)}: rows were altered or deleted. Restore the catalogue from a backup.`;
  return { kind: 'catalogue', ...where, message };
}

function forkOf({ facts, path }: SegmentRecord): Finding {
  const what =
    'the key has signed two different histories, so it was copied or restored and is compromised. Both are kept. Replace the key.';
  return { ...findingOf('forked', extentOf(facts), what), segment: path };
}

/** Findings about the archive as a whole, which no single segment shows. */
export function findingsBetween(holdings: Holdings): Finding[] {
  const walked = new Set(archiveOf(holdings.segments).map(({ id }) => id));
  const chain = holdings.segments.filter(({ id, kind }) => walked.has(id) || kind === 'inbox');
  return [
    ...chain.map((segment, i) => (i === 0 ? gapAtStart(holdings, segment) : joinOf(chain[i - 1], segment))),
    missingRows(holdings),
    ...holdings.segments.filter(({ kind }) => kind === 'forked').map(forkOf),
  ].filter((finding) => finding !== undefined);
}

/** The segments' own findings. Neighbours that are both gone are named as one range. */
export function findingsWithin(segments: SegmentRecord[]): Finding[] {
  const findings: Finding[] = [];
  let gone: Finding | undefined;
  for (const { check, path, facts } of segments) {
    const extent = extentOf(facts);
    const whole = check?.findings.find(({ kind, epochs }) => kind === 'removed' && epochs === extent.epochs);
    if (whole && gone && gone.epoch + gone.epochs === extent.epoch) {
      const both = {
        entry: gone.entry,
        count: gone.count + extent.count,
        epoch: gone.epoch,
        epochs: gone.epochs + extent.epochs,
      };
      gone = findingOf('removed', both, `deleted from storage, over several segments. ${RESTORE}`);
      findings[findings.length - 1] = gone;
      continue;
    }
    findings.push(...(check?.findings ?? []).map((finding) => ({ ...finding, segment: path })));
    gone = check?.findings.length === 1 ? whole : undefined;
  }
  return findings;
}

export function noticesOf(holdings: Holdings, segments: SegmentRecord[]): Notice[] {
  const walked = new Set(archiveOf(holdings.segments).map(({ id }) => id));
  const replaced = holdings.segments.filter(({ id, kind }) => kind === 'invalid' && !walked.has(id));
  const archived = segments.filter(({ kind }) => kind === 'archived');
  return [
    ...archived.flatMap(({ check, facts }, i) => {
      const clockBefore = archived[i - 1]?.facts.umbrellas.at(-1)?.lastClock;
      const first = { epoch: facts.start.epoch, clock: facts.umbrellas[0].firstClock };
      return [
        clockBefore === undefined ? undefined : clockNotice(clockBefore, first),
        ...(check?.notices ?? []),
      ];
    }),
    ...replaced.map(({ facts, path }) => ({
      kind: 'set-aside' as const,
      message: `An invalid upload of ${spanned('epoch', facts.start.epoch, 1)} is kept as ${path}, and is not part of the archive.`,
    })),
  ].filter((notice) => notice !== undefined);
}
