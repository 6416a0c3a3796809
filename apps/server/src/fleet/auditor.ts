import type { api } from '@coldseal/client';
import { ColdsealError, cannotCheck, messageOf, type Report, totalOf, touches } from '@coldseal/format';
import type { DeviceRecord, Holdings } from '../catalogue/catalogue.js';
import { forEachJob } from '../jobs/runner.js';
import { type Extent, extentOf } from '../segment-facts.js';
import { archiveOf, checkJobOf, type Placed, surveyOf } from './archive.js';
import { findingsBetween, findingsWithin } from './assemble.js';
import { boundsOf } from './bounds.js';
import type { Distiller } from './distiller.js';
import { type Parts, requireDevice, Turns } from './parts.js';
import { isNarrowed, Selection } from './selection.js';
import { refreshStatus, reportOn, standingReport } from './status.js';

export interface Progress {
  bytesDone: number;
  bytesTotal: number;
}

export const INTERRUPTED = {
  code: 'service',
  message: 'The service stopped before this audit finished. Run it again.',
} as const;

/** Runs audits, which read every selected segment from storage again. */
export class Auditor {
  readonly #parts: Parts;
  readonly #distiller: Distiller;
  /** One audit of a device at a time, so that an older reading never replaces a newer one. */
  readonly #turns = new Turns();
  readonly #running = new Map<number, { progress: Progress; finished: Promise<void> }>();
  #stopped = false;

  constructor(parts: Parts, distiller: Distiller) {
    this.#parts = parts;
    this.#distiller = distiller;
  }

  /** Gives the audit's id. */
  async start(name: string, request: api.AuditRequest): Promise<number> {
    // A bad bound is the request's fault, not a verdict.
    boundsOf(request);
    const { audits } = this.#parts.catalogue;
    const device = await requireDevice(this.#parts, name);
    const id = await audits.start(device.id, request);
    const progress = { bytesDone: 0, bytesTotal: device.bytes };
    const finished = this.#turns
      .take(name, async () =>
        audits.finish(id, await this.#reportOrFailure(device, request, progress), progress.bytesTotal),
      )
      .catch(this.#parts.onError)
      .finally(() => this.#running.delete(id));
    this.#running.set(id, { progress, finished });
    return id;
  }

  /** Undefined once the audit has finished. */
  running(id: number): { progress: Progress; finished: Promise<void> } | undefined {
    return this.#running.get(id);
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#turns.idle();
  }

  async #reportOrFailure(
    device: DeviceRecord,
    request: api.AuditRequest,
    progress: Progress,
  ): Promise<Report> {
    try {
      return await this.#audit(await this.#distiller.now(device.name), request, progress);
    } catch (error) {
      if (error instanceof ColdsealError) return cannotCheck(device.keyId, error);
      this.#parts.onError(error);
      return cannotCheck(device.keyId, { code: 'service', message: `The audit failed: ${messageOf(error)}` });
    }
  }

  async #audit(holdings: Holdings, request: api.AuditRequest, progress: Progress): Promise<Report> {
    const { catalogue, jobs, writing } = this.#parts;
    const archive = archiveOf(holdings.segments);
    const selection = await Selection.resolve(surveyOf(jobs, holdings), archive, request);
    const chosen = archive.filter((segment) => selection.shareOf(segment) !== 'none');
    const selected = new Map<Placed, Extent[]>();
    progress.bytesTotal = totalOf(chosen, ({ facts }) => facts.bytes);

    await forEachJob(jobs, chosen, async (segment) => {
      if (this.#stopped) throw new ColdsealError(INTERRUPTED.code, INTERRUPTED.message);
      const withPlaces = selection.shareOf(segment) === 'some';
      const { check, places, placesProven } = await jobs.run('checkSegment', {
        ...checkJobOf(holdings, segment),
        mode: request.mode,
        withPlaces,
      });
      await catalogue.segments.saveCheck(segment.id, check);
      segment.check = check;
      const epochs = places
        .filter((place) => selection.includes(place))
        .map(({ entry, count, epoch }) => ({ entry, count, epoch, epochs: 1 }));
      selected.set(segment, placesProven ? epochs : [extentOf(segment.facts)]);
      progress.bytesDone += segment.facts.bytes;
    });
    await writing.take(holdings.device.name, () => refreshStatus(this.#parts, holdings.device.id));

    if (!isNarrowed(request)) {
      const fresh = new Map(chosen.map((segment) => [segment.id, segment]));
      return standingReport({
        ...holdings,
        segments: holdings.segments.map((segment) => fresh.get(segment.id) ?? segment),
      });
    }
    const narrowed = chosen.map((segment) => {
      const findings = segment.check?.findings.filter((finding) =>
        selected.get(segment)?.some((extent) => touches(finding, extent.epoch, extent.epochs)),
      );
      return { ...segment, check: segment.check && { ...segment.check, findings: findings ?? [] } };
    });
    const extents = chosen
      .filter(({ kind }) => kind === 'archived')
      .flatMap((segment) => selected.get(segment) ?? []);
    return reportOn(holdings, {
      segments: narrowed,
      findings: [
        ...findingsBetween(holdings).filter((finding) => selection.concerns(finding)),
        ...findingsWithin(narrowed),
      ],
      extents,
    });
  }
}
