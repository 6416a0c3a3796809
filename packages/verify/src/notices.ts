import { counted, MARK, type Notice, numeral, type StoredEpoch, timeOf, toHex } from '@coldseal/format';

const LISTED_PER_KIND = 20;
/** Clocks are nudged back by small amounts all the time, and devices can sit idle for months. */
const BACKWARD_JUMP = 60_000;
const FORWARD_JUMP = 365 * 86_400_000;

export function clockNotice(
  before: number,
  { epoch, clock }: { epoch: number; clock: number },
): Notice | undefined {
  if (clock >= before - BACKWARD_JUMP && clock <= before + FORWARD_JUMP) return undefined;
  const jump = `from ${timeOf(before)} to ${timeOf(clock)}`;
  return { kind: 'clock-jump', message: `The device's clock jumped ${jump} at epoch ${numeral(epoch)}.` };
}

/** Collects what is worth knowing but is not damage. */
export class NoticeList {
  readonly #listed: Notice[] = [];
  readonly #counts = new Map<Notice['kind'], number>();
  #clock: number | undefined;

  add(notice: Notice | undefined): void {
    if (!notice) return;
    const count = (this.#counts.get(notice.kind) ?? 0) + 1;
    this.#counts.set(notice.kind, count);
    if (count <= LISTED_PER_KIND) this.#listed.push(notice);
  }

  observe(epoch: StoredEpoch): void {
    if (epoch.marks & MARK.restart) {
      const message = `The signer restarted before epoch ${numeral(epoch.epoch)}, around ${timeOf(epoch.clock)}.`;
      this.add({ kind: 'restart', message });
    }
    if (epoch.successor) {
      const message = `At epoch ${numeral(epoch.epoch)} the key handed over to ${toHex(epoch.successor)}.`;
      this.add({ kind: 'hand-over', message });
    }
    if (this.#clock !== undefined) this.add(clockNotice(this.#clock, epoch));
    this.#clock = epoch.clock;
  }

  all(): Notice[] {
    const unlisted = [...this.#counts].filter(([, count]) => count > LISTED_PER_KIND);
    return [
      ...this.#listed,
      ...unlisted.map(([kind, count]) => ({
        kind,
        message: `Not listed: ${counted(count - LISTED_PER_KIND, `more ${kind} notice`)}.`,
      })),
    ];
  }
}
