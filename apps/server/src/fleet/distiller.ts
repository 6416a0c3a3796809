import { MIB, samePosition } from '@coldseal/format';
import type { DeviceRecord, Holdings, SegmentRecord } from '../catalogue/catalogue.js';
import { forEachJob } from '../jobs/runner.js';
import { positionOf } from '../segment-facts.js';
import { newSegmentPath, removeSegment } from '../storage/layout.js';
import { archiveOf, checkJobOf } from './archive.js';
import { type Parts, requireDevice } from './parts.js';
import { refreshStatus } from './status.js';

const SEGMENT_BYTES = 64 * MIB;
const SEGMENT_EPOCHS = 16_384;
const SEGMENT_PIECES = 1024;

/** Distillation waits for a pause in a device's uploads, but not for ever. */
const QUIET_MS = 1000;
const LONGEST_WAIT_MS = 60_000;

/** Runs of inbox pieces that can each become one segment. */
function groupPieces(pieces: SegmentRecord[]): SegmentRecord[][] {
  const groups: SegmentRecord[][] = [];
  let bytes = 0;
  for (const piece of pieces) {
    const group = groups.at(-1);
    const last = group?.at(-1)?.facts;
    bytes += piece.facts.bytes;
    const fits =
      group &&
      bytes <= SEGMENT_BYTES &&
      group.length < SEGMENT_PIECES &&
      piece.facts.end.epoch - group[0].facts.start.epoch <= SEGMENT_EPOCHS;
    if (
      fits &&
      last?.keyId === piece.facts.keyId &&
      samePosition(positionOf(last.end), positionOf(piece.facts.start))
    ) {
      group.push(piece);
    } else {
      groups.push([piece]);
      bytes = piece.facts.bytes;
    }
  }
  return groups;
}

export async function removeLeftovers({ storage, catalogue }: Parts, paths: string[]): Promise<void> {
  for (const path of paths) await removeSegment(storage, path);
  await catalogue.segments.forgetLeftovers(paths);
}

async function distillGroup(
  parts: Parts,
  { id, name, keyId }: DeviceRecord,
  pieces: SegmentRecord[],
): Promise<void> {
  const { segments } = parts.catalogue;
  const path = newSegmentPath('archive', name, pieces[0].facts.start.epoch, pieces[0].facts.framing);
  await segments.addLeftover(path);
  const segment = await parts.jobs.run('distill', { owner: { name, keyId }, pieces, path }).catch((error) => {
    // On a full disk, say. The pieces are whole segments already, so they can stay as they are.
    parts.onError(error);
    return undefined;
  });
  await (segment ? segments.replace(id, pieces, segment) : segments.promote(pieces));
  await removeLeftovers(parts, segment ? pieces.map((piece) => piece.path) : [path]);
}

/** Moves uploads from the inbox to the archive, and gives each new segment its first check. */
export class Distiller {
  readonly #parts: Parts;
  readonly #waiting = new Map<string, { timer: NodeJS.Timeout; since: number }>();
  #stopped = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Gives the device's holdings as they are then, with nothing in the inbox. */
  now(name: string): Promise<Holdings> {
    const parts = this.#parts;
    const { segments } = parts.catalogue;
    return parts.writing.take(name, async () => {
      clearTimeout(this.#waiting.get(name)?.timer);
      this.#waiting.delete(name);
      const device = await requireDevice(parts, name);
      await forEachJob(parts.jobs, groupPieces(await segments.inbox(device.id)), (group) =>
        distillGroup(parts, device, group),
      );

      const holdings = await segments.holdings(device.id);
      const unchecked = archiveOf(holdings.segments).filter(({ check }) => !check);
      await forEachJob(parts.jobs, unchecked, async (segment) => {
        await segments.saveCheck(
          segment.id,
          (await parts.jobs.run('checkSegment', checkJobOf(holdings, segment))).check,
        );
      });
      await refreshStatus(parts, device.id);
      return holdings;
    });
  }

  soon(name: string): void {
    const waiting = this.#waiting.get(name);
    if (waiting && Date.now() - waiting.since < LONGEST_WAIT_MS) waiting.timer.refresh();
    if (waiting || this.#stopped) return;
    const timer = setTimeout(() => this.now(name).catch(this.#parts.onError), QUIET_MS);
    this.#waiting.set(name, { timer, since: Date.now() });
  }

  /** What is still in the inbox is distilled after the next start. */
  stop(): void {
    this.#stopped = true;
    for (const { timer } of this.#waiting.values()) clearTimeout(timer);
  }
}
