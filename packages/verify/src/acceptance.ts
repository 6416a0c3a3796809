import {
  ColdsealError,
  counted,
  endOf,
  equalBytes,
  type Kernel,
  MARK,
  numeral,
  ORIGIN,
  type Position,
  type Proof,
  type Range,
  type StoredEpoch,
  type Succession,
  samePosition,
  startOf,
  toHex,
  type UmbrellaRecord,
} from '@coldseal/format';
import { type FindingList, findingOf, joinFinding, RESTORE } from './findings.js';
import type { NoticeList } from './notices.js';
import { entriesOf, type Span, type Where, whereOf, wholeOf } from './span.js';
import { successionHolds } from './trust.js';

export interface Numbering {
  entry: number;
  umbrella: number;
}

/** The acceptance rules that concern only the proof's records and their order (docs/format.md). */
export class Acceptance {
  readonly #kernel: Kernel;
  readonly #proof: Proof;
  readonly #trust: Uint8Array;
  readonly #findings: FindingList;
  readonly #notices: NoticeList;
  readonly #firstEntry: number;
  readonly #next: Numbering;

  #trusted: boolean;
  #keyProven = true;
  /** Where the key in force starts, and whether it has handed over. */
  #origin = ORIGIN;
  #retired = false;

  #last: Span | undefined;
  /** Links that are removals if more data follows them. */
  #suspectLinks: Where | undefined;
  #linkedEntries = 0;
  #linksOwnEntries = false;
  #dataSeen = false;

  first: StoredEpoch | undefined;
  range: Range | undefined;

  constructor(
    kernel: Kernel,
    proof: Proof,
    trust: Uint8Array,
    start: Numbering,
    findings: FindingList,
    notices: NoticeList,
  ) {
    this.#kernel = kernel;
    this.#proof = proof;
    this.#trust = trust;
    this.#findings = findings;
    this.#notices = notices;
    this.#firstEntry = start.entry;
    this.#next = { ...start };
    this.#trusted = equalBytes(proof.firstKey.id, trust);
  }

  get #position(): Position | undefined {
    return this.#last && endOf(this.#last.umbrella);
  }

  /** After an invalid epoch, only the epoch number of `#position` is known. */
  get #positionKnown(): boolean {
    return !this.#last?.invalid;
  }

  get sealedFile(): boolean {
    return ((this.first?.marks ?? 0) & MARK.file) !== 0;
  }

  get entries(): number {
    return this.#next.entry - this.#firstEntry;
  }

  follow(succession: Succession): void {
    const origin = endOf(succession.handover);
    const position = this.#position;
    const contradicted =
      position && this.#positionKnown && position.epoch >= origin.epoch && !samePosition(position, origin);
    const holds = successionHolds(this.#kernel, succession);
    if (!holds || contradicted) {
      const where = { entry: this.#next.entry, count: 0, epoch: origin.epoch - 1, epochs: 1 };
      const what = holds ? 'contradicts the epochs before it' : 'was not signed by the key before it';
      this.#findings.add(
        findingOf(holds ? 'forked' : 'unproven', where, `a hand-over to a new key ${what}. ${RESTORE}`),
      );
    }
    this.#keyProven &&= holds;
    this.#trusted ||= equalBytes(succession.key.id, this.#trust);
    this.#origin = origin;
    this.#retired = false;
  }

  admit({ type, umbrella }: UmbrellaRecord): Span {
    if (!this.#trusted) {
      const message = `The proof was signed by another key: ${toHex(this.#proof.firstKey.id)}. Check the key id with its owner.`;
      throw new ColdsealError('other-key', message);
    }
    const invalid = type === 'invalid';
    const start = startOf(umbrella);
    const previous = this.#position;
    const comparable = this.#positionKnown && !invalid;
    if (previous && comparable && start.epoch > previous.epoch)
      this.#next.entry += Math.max(0, start.entry - previous.entry);

    const { entry, umbrella: index } = this.#next;
    const span: Span = { umbrella, index, entry, invalid, keyProven: this.#keyProven, placements: [] };
    if (previous) {
      const next = comparable ? start : { ...previous, epoch: start.epoch };
      this.#findings.add(
        joinFinding(previous, next, whereOf(wholeOf(span)), this.sealedFile ? 'removed' : 'gap'),
      );
    }
    if (!invalid) {
      if (start.epoch === this.#origin.epoch && !(previous && samePosition(previous, this.#origin))) {
        this.#findings.add(joinFinding(this.#origin, start, whereOf(wholeOf(span)), 'removed'));
      }
      this.#admitEpochs(span);
    }
    this.#next.entry += entriesOf(umbrella.epochs);
    // An invalid epoch is set aside, so it takes no umbrella's number.
    if (!invalid) this.#next.umbrella++;
    this.#last = span;
    return span;
  }

  #admitEpochs(span: Span): void {
    const { epochs, key } = span.umbrella;
    let reported = false;
    for (let i = 0; i < epochs.length; i++) {
      const epoch = epochs[i];
      this.first ??= epoch;
      const fault = reported ? undefined : this.#faultOf(epoch, key.firstEpoch + key.capacity - 1);
      if (fault) {
        this.#findings.add(
          findingOf('unproven', whereOf({ span, from: i, to: epochs.length }), `${fault}. ${RESTORE}`),
        );
        reported = true;
      }
      this.#retired ||= epoch.successor !== undefined;
      this.#notices.observe(epoch);
      if (epoch.link) this.#admitLink(span, i);
      else this.#admitData(epoch);
    }
  }

  #faultOf(epoch: StoredEpoch, lastEpochOfKey: number): string | undefined {
    if (this.#retired) return 'signed by a key that had already handed over';
    if (epoch.epoch === lastEpochOfKey && !epoch.successor)
      return "signed with the epoch that is kept for the key's hand-over";
    if (((epoch.marks & MARK.file) !== 0) !== this.sealedFile)
      return 'parts of a sealed file and of a shipped log are mixed here';
    if (this.sealedFile && epoch.link) return 'left out of a sealed file, which is only intact as a whole';
    if (this.sealedFile && ((epoch.marks & MARK.fileStart) !== 0) !== (epoch === this.first)) {
      return epoch === this.first
        ? 'the start of the sealed file, before this, was removed'
        : 'another sealed file was joined on here';
    }
    if (!epoch.link && epoch.count > 0 && !this.#inScope(epoch.source))
      return 'from another source than the proof claims';
    return undefined;
  }

  #inScope(source: string): boolean {
    return this.#proof.scope === '' || source === this.#proof.scope;
  }

  #admitLink(span: Span, i: number): void {
    const { epoch, count, source } = span.umbrella.epochs[i];
    this.#linkedEntries += count;
    if (count === 0 || !this.#inScope(source)) return;
    this.#linksOwnEntries = true;
    if (!this.#dataSeen) return;
    this.#suspectLinks ??= whereOf({ span, from: i, to: i + 1 });
    this.#suspectLinks.count += count;
    this.#suspectLinks.epochs = epoch + 1 - this.#suspectLinks.epoch;
  }

  #admitData({ epoch, firstEntry, count, source }: StoredEpoch): void {
    if (this.#suspectLinks) {
      this.#findings.add(
        findingOf('removed', this.#suspectLinks, `removed, and replaced by their digests. ${RESTORE}`),
      );
      this.#suspectLinks = undefined;
    }
    this.#dataSeen = true;
    if (count === 0 && !this.#inScope(source)) return;
    this.range ??= { firstEntry: firstEntry + 1, lastEntry: 0, firstEpoch: epoch, lastEpoch: 0 };
    this.range.lastEntry = firstEntry + count;
    this.range.lastEpoch = epoch;
  }

  finish(): void {
    const last = this.#last;
    // An empty epoch must not vouch for an archive whose entries were all taken out.
    const emptied = this.entries === 0 && this.#linksOwnEntries;
    if (!last || emptied || !(this.range || last.invalid)) {
      throw new ColdsealError('nothing-to-check', 'The proof covers no data, so nothing was checked.');
    }
    const { epochs } = last.umbrella;
    if (this.sealedFile && !(epochs[epochs.length - 1].marks & MARK.fileEnd)) {
      const where = {
        entry: this.#next.entry,
        count: 0,
        epoch: endOf(last.umbrella).epoch - 1,
        epochs: 0,
        umbrella: last.index,
      };
      const message = `The end of the sealed file, after entry ${numeral(where.entry - 1)}, was removed along with its part of the proof. ${RESTORE}`;
      this.#findings.add({ kind: 'removed', ...where, message });
    }
    if (this.sealedFile) return;
    if (this.#proof.scope) {
      this.#notices.add({
        kind: 'range',
        message: `This archive holds only the source "${this.#proof.scope}".`,
      });
    }
    if (this.#linkedEntries > 0) {
      const message = `The proof links over ${counted(this.#linkedEntries, 'entry')} that this archive leaves out.`;
      this.#notices.add({ kind: 'range', message });
    }
  }
}
