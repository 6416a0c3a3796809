import {
  capitalized,
  counted,
  equalBytes,
  type Finding,
  type FindingKind,
  LIMITS,
  type Position,
  spanned,
  verdictOf,
} from '@coldseal/format';
import type { Where } from './span.js';

export const RESTORE = 'Compare it with another copy, and find out who could write to it.';

/** "Entries 769 to 1,024 (umbrella 0, epoch 3, signed around 2027-01-02T10:00:00Z)". */
export function describe({ entry, count, epoch, epochs, umbrella, time }: Where): string {
  const place = [
    umbrella !== undefined && `umbrella ${umbrella}`,
    spanned('epoch', epoch, epochs),
    time && `signed around ${time}`,
  ];
  const subject = count > 0 ? capitalized(spanned('entry', entry, count)) : 'A part with no entries';
  return `${subject} (${place.filter(Boolean).join(', ')})`;
}

export function findingOf(kind: FindingKind, where: Where, what: string): Finding {
  return { kind, ...where, message: `${describe(where)}: ${what}` };
}

/**
 * What is wrong with `next` following `previous`, if anything. `where` describes what starts at
 * `next`. Missing epochs were removed if they are known to have been there, and are a gap otherwise.
 */
export function joinFinding(
  previous: Position,
  next: Position,
  where: Where,
  missing: 'gap' | 'removed',
): Finding | undefined {
  if (next.epoch > previous.epoch) {
    const count = Math.max(0, next.entry - previous.entry);
    const absent = {
      entry: Math.max(1, where.entry - count),
      count,
      epoch: previous.epoch,
      epochs: next.epoch - previous.epoch,
    };
    return missing === 'gap'
      ? findingOf(
          'gap',
          absent,
          'signed, but not in this archive. Check whether the device still holds them.',
        )
      : findingOf('removed', absent, `removed, along with their part of the proof. ${RESTORE}`);
  }
  if (next.epoch < previous.epoch) return findingOf('moved', where, `out of order, or repeated. ${RESTORE}`);
  if (next.entry === previous.entry && equalBytes(next.chain, previous.chain)) return undefined;
  const cause =
    'The proof was altered, or the key has signed two histories. If it was copied or restored, replace it.';
  return findingOf('forked', where, `the chain does not follow on from the epoch before. ${cause}`);
}

/** Keeps findings up to the limit. One last finding then covers the rest, so none of it looks intact. */
export class FindingList {
  readonly #listed: Finding[] = [];
  #rest: Finding | undefined;
  #restCount = 0;

  add(finding: Finding | undefined): void {
    if (!finding) return;
    if (this.#listed.length < LIMITS.findings - 1) {
      this.#listed.push(finding);
      return;
    }
    this.#rest = this.#rest ? this.#widen(this.#rest, finding) : finding;
    this.#restCount++;
  }

  #widen(rest: Finding, finding: Finding): Finding {
    const both = [rest, finding];
    const entry = Math.min(rest.entry, finding.entry);
    const epoch = Math.min(rest.epoch, finding.epoch);
    const where = {
      entry,
      count: Math.max(...both.map((one) => one.entry + one.count)) - entry,
      epoch,
      epochs: Math.max(...both.map((one) => one.epoch + Math.max(one.epochs, 1))) - epoch,
    };
    const kind = (
      { tampered: 'unproven', 'cannot-check': 'unreadable', incomplete: 'gap', intact: 'gap' } as const
    )[verdictOf(both)];
    return findingOf(
      kind,
      where,
      `${counted(this.#restCount + 1, 'more finding')} lie in this range, too many to list.`,
    );
  }

  /** In the log's order. */
  all(): Finding[] {
    const listed = this.#listed.toSorted((a, b) => a.epoch - b.epoch || a.entry - b.entry);
    return this.#rest ? [...listed, this.#rest] : listed;
  }
}
