// The catalogue's records as the API shows them.
import type { api } from '@coldseal/client';
import { ColdsealError, type Finding, findingsAt, numeral, SCHEMES, SUITES, totalOf } from '@coldseal/format';
import type { AuditRecord, DeviceRecord, Holdings, SegmentRecord } from '../catalogue/catalogue.js';
import { extentOf } from '../segment-facts.js';
import { archiveOf, statusAt, surveyOf } from './archive.js';
import { findingsBetween, findingsWithin } from './assemble.js';
import type { Progress } from './auditor.js';
import { type Parts, requireDevice } from './parts.js';
import { refreshStatus, standingReport } from './status.js';

export function isoOf(time: number): string {
  return new Date(time).toISOString();
}

function isoIfSet(time: number | null): string | undefined {
  return time === null ? undefined : isoOf(time);
}

export async function holdingsOf(parts: Parts, name: string): Promise<Holdings> {
  return parts.catalogue.segments.holdings((await requireDevice(parts, name)).id);
}

export function deviceView({
  name,
  keyId,
  demo,
  status,
  summary,
  entries,
  bytes,
  ...times
}: DeviceRecord): api.Device {
  return {
    ...{ name, keyId, scheme: SCHEMES[0], suite: SUITES[0], demo, status, summary, entries, bytes },
    enrolledAt: isoOf(times.enrolledAt),
    lastHeardAt: isoIfSet(times.lastHeardAt),
    auditedAt: isoIfSet(times.auditedAt),
  };
}

export async function deviceDetail(parts: Parts, name: string): Promise<api.DeviceDetail> {
  const holdings = await holdingsOf(parts, name);
  const { device } = holdings;
  const archived = holdings.segments.filter(({ kind }) => kind === 'archived');
  const { findings, notices } = standingReport(holdings);
  const [{ firstEpoch, capacity }] = (await parts.catalogue.devices.keys(device.id)).slice(-1);
  return {
    ...deviceView(device),
    findings,
    notices,
    sources: [...new Set(archived.flatMap(({ facts }) => facts.sources))],
    segments: archived.length,
    umbrellas: totalOf(archived, ({ facts }) => facts.umbrellas.length),
    epochsLeft: Math.max(0, capacity - 1 - Math.max(0, device.nextEpoch - firstEpoch)),
  };
}

export function auditView(
  { id, device, request, report, bytes, ...times }: AuditRecord,
  progress?: Progress,
): api.Audit {
  const done = progress ?? { bytesDone: bytes, bytesTotal: bytes };
  return {
    id,
    device,
    request,
    report,
    ...done,
    startedAt: isoOf(times.startedAt),
    finishedAt: isoIfSet(times.finishedAt),
  };
}

function findingsOn(segment: SegmentRecord, between: Finding[]): Finding[] {
  return [...between, ...findingsWithin([segment])];
}

function segmentView(segment: SegmentRecord, between: Finding[]): api.Segment {
  const { id, kind, path, facts } = segment;
  const extent = extentOf(facts);
  const status =
    kind === 'archived'
      ? statusAt(segment, findingsOn(segment, between), extent.epoch, extent.epochs)
      : 'tampered';
  return { id, kind: kind === 'inbox' ? 'archived' : kind, path, ...extent, bytes: facts.bytes, status };
}

export function segmentPage(holdings: Holdings, { offset = 0, limit = 0 }: api.PageQuery): api.SegmentPage {
  const between = findingsBetween(holdings);
  const stored = holdings.segments.filter(({ kind }) => kind !== 'inbox');
  return {
    segments: stored.slice(offset, offset + limit).map((segment) => segmentView(segment, between)),
    total: stored.length,
  };
}

export function umbrellaPage(holdings: Holdings, { offset = 0, limit = 0 }: api.PageQuery): api.UmbrellaPage {
  const between = findingsBetween(holdings);
  const all = archiveOf(holdings.segments)
    .filter(({ kind }) => kind === 'archived')
    .flatMap((segment) => segment.facts.umbrellas.map((outline) => ({ segment, outline })));
  const umbrellas = all.slice(offset, offset + limit).map(({ segment, outline }) => ({
    ...outline,
    umbrella: segment.firstUmbrella + outline.umbrella,
    status: statusAt(segment, findingsOn(segment, between), outline.epoch, outline.epochs),
  }));
  return { umbrellas, total: all.length };
}

/** Checks the segment afresh, because the caller is about to read its bytes as they are now. */
export async function umbrellaDetail(parts: Parts, name: string, epoch: number): Promise<api.UmbrellaDetail> {
  const holdings = await holdingsOf(parts, name);
  const segment = archiveOf(holdings.segments).find(
    ({ kind, facts }) => kind === 'archived' && facts.start.epoch <= epoch && epoch < facts.end.epoch,
  );
  const outline = segment?.facts.umbrellas.findLast((umbrella) => umbrella.epoch <= epoch);
  if (!segment || !outline)
    throw new ColdsealError('not-found', `The archive of ${name} does not hold epoch ${numeral(epoch)}.`);

  const { check, places } = await surveyOf(parts.jobs, holdings)(segment);
  // Damage that a visit happens to find is recorded like any other. Only an audit clears it.
  if (check.findings.length > 0 && segment.check?.findings.length === 0) {
    await parts.catalogue.segments.saveCheck(segment.id, check);
    await parts.writing.take(name, () => refreshStatus(parts, holdings.device.id));
  }
  const between = findingsBetween(holdings);
  return {
    segment: segmentView({ ...segment, check }, between),
    epochs: places.filter(
      (place) => place.epoch >= outline.epoch && place.epoch < outline.epoch + outline.epochs,
    ),
    findings: findingsAt(findingsOn({ ...segment, check }, between), outline.epoch, outline.epochs),
  };
}
