import { cannotCheck, type Finding, type Range, type Report, totalOf } from '@coldseal/format';
import { conclude, FindingList, NoticeList } from '@coldseal/verify';
import type { Holdings, SegmentRecord } from '../catalogue/catalogue.js';
import { AWAITING_AUDIT } from '../catalogue/segments.js';
import { type Extent, extentOf } from '../segment-facts.js';
import { STORED_PRECISION } from '../stored-proof.js';
import { archiveOf } from './archive.js';
import { findingsBetween, findingsWithin, noticesOf } from './assemble.js';
import type { Parts } from './parts.js';

/** What a report covers. */
export interface Coverage {
  segments: SegmentRecord[];
  findings: Finding[];
  /** Of the valid epochs, in order. */
  extents: Extent[];
}

function rangeOf(extents: Extent[]): Range | undefined {
  const [first, last] = [extents.at(0), extents.at(-1)];
  if (!first || !last) return undefined;
  return {
    firstEntry: first.entry,
    lastEntry: last.entry + last.count - 1,
    firstEpoch: first.epoch,
    lastEpoch: last.epoch + last.epochs - 1,
  };
}

export function reportOn(holdings: Holdings, { segments, findings, extents }: Coverage): Report {
  const { keyId, name } = holdings.device;
  const range = rangeOf(extents);
  const entries = totalOf(extents, ({ count }) => count);
  if (!range && findings.length === 0) {
    return cannotCheck(keyId, {
      code: 'nothing-to-check',
      message: `${name} has no entries there, so nothing was checked.`,
    });
  }
  const listed = new FindingList();
  for (const finding of findings) listed.add(finding);
  const notices = new NoticeList();
  for (const notice of noticesOf(holdings, segments)) notices.add(notice);
  return conclude({
    keyId,
    entries,
    range,
    precision: STORED_PRECISION,
    findings: listed.all(),
    notices: notices.all(),
  });
}

/** The report on all segments that have been checked, from each one's latest check. */
export function standingReport(holdings: Holdings): Report {
  const segments = archiveOf(holdings.segments).filter(({ check }) => check);
  return reportOn(holdings, {
    segments,
    findings: [...findingsBetween(holdings), ...findingsWithin(segments)],
    extents: segments.filter(({ kind }) => kind === 'archived').map(({ facts }) => extentOf(facts)),
  });
}

/** Brings the inventory's row up to date. The caller holds the device's turn. */
export async function refreshStatus({ catalogue }: Parts, deviceId: number): Promise<void> {
  const holdings = await catalogue.segments.holdings(deviceId);
  const report = standingReport(holdings);
  if (holdings.segments.length === 0 && report.findings.length === 0) return;
  const archive = archiveOf(holdings.segments);
  const waiting =
    holdings.segments.some(({ kind }) => kind === 'inbox') || archive.some(({ check }) => !check);
  // The oldest check, since that is how long some part has gone unread.
  const oldest = archive.reduce(
    (least, { check }) => Math.min(least, check?.checkedAt ?? least),
    Number.POSITIVE_INFINITY,
  );
  await catalogue.devices.setStatus(deviceId, {
    auditedAt: Number.isFinite(oldest) ? oldest : null,
    ...(waiting && report.findings.length === 0
      ? { status: 'unaudited', summary: AWAITING_AUDIT }
      : { status: report.verdict, summary: report.summary }),
  });
}
