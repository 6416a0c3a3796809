import type { ErrorCode } from './errors.js';
import type { Framing } from './header.js';
import type { Precision } from './preamble.js';

/** Worst first. */
export const VERDICTS = ['tampered', 'cannot-check', 'incomplete', 'intact'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** V: one check per unbroken run. U: one per umbrella. I: as U, and one per invalid epoch. */
export const MODES = ['V', 'U', 'I'] as const;
export type Mode = (typeof MODES)[number];

export const FINDING_KINDS = [
  'unproven',
  'removed',
  'inserted',
  'moved',
  'forked',
  'invalid',
  'catalogue',
  'unreadable',
  'gap',
  'unsealed',
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

export interface Finding {
  kind: FindingKind;
  /** The first entry concerned, from 1, in the archive as signed. */
  entry: number;
  /** Entries concerned. For `inserted` and `unsealed`, lines or records that nobody signed. */
  count: number;
  /** From 1, in the file as it is now. Text only. */
  line?: number;
  /** The bytes concerned, in the file as it is now. */
  offset?: number;
  length?: number;
  epoch: number;
  /** 0 when no signed epoch is affected, and the finding only lies at the edge of `epoch`. */
  epochs: number;
  /** The umbrella of `epoch`, from 0, in the archive that was checked. */
  umbrella?: number;
  /** The device's clock there, in ISO 8601. */
  time?: string;
  /** In a service's audit: the stored file that `line` and `offset` refer to. */
  segment?: string;
  message: string;
}

export const NOTICE_KINDS = ['restart', 'clock-jump', 'renamed', 'hand-over', 'range', 'set-aside'] as const;

export interface Notice {
  kind: (typeof NOTICE_KINDS)[number];
  message: string;
}

/** In the key's whole log. Entries count from 1 and epochs from 0, and both ends are included. */
export interface Range {
  firstEntry: number;
  lastEntry: number;
  firstEpoch: number;
  lastEpoch: number;
}

export interface Report {
  verdict: Verdict;
  /** One or two sentences for a person. */
  summary: string;
  /** The key id that was trusted. */
  keyId: string;
  /** How many entries were signed. */
  entries: number;
  range?: Range;
  precision?: Precision;
  /** Whether a checkpoint confirms the end of the range. */
  endConfirmed: boolean;
  findings: Finding[];
  notices: Notice[];
  /** Why the verdict is `cannot-check`. */
  error?: ErrorCode;
}

/** An umbrella as a map shows it. `entry` counts as in a finding. */
export interface UmbrellaOutline {
  umbrella: number;
  epoch: number;
  epochs: number;
  entry: number;
  count: number;
  firstClock: number;
  lastClock: number;
}

/** An epoch, and where its bytes now lie. Epochs of one damaged stretch all get the whole stretch. */
export interface EpochPlace {
  epoch: number;
  entry: number;
  count: number;
  source: string;
  clock: number;
  framing: Framing;
  recordSize: number;
  link: boolean;
  offset: number;
  length: number;
  line?: number;
}

const VERDICT_OF_KIND: Partial<Record<FindingKind, Verdict>> = {
  unreadable: 'cannot-check',
  gap: 'incomplete',
  unsealed: 'incomplete',
};

export function worstOf(verdicts: readonly Verdict[]): Verdict {
  return VERDICTS.find((verdict) => verdicts.includes(verdict)) ?? 'cannot-check';
}

/** The verdict on something that was checked and gave these findings. */
export function verdictOf(findings: readonly Finding[]): Verdict {
  return worstOf(['intact', ...findings.map(({ kind }) => VERDICT_OF_KIND[kind] ?? 'tampered')]);
}

/** Whether a finding concerns any of `epochs` epochs from `epoch` on. */
export function touches(finding: Finding, epoch: number, epochs: number): boolean {
  return finding.epoch < epoch + epochs && epoch < finding.epoch + Math.max(finding.epochs, 1);
}

export function findingsAt(findings: readonly Finding[], epoch: number, epochs = 1): Finding[] {
  return findings.filter((finding) => touches(finding, epoch, epochs));
}

export function cannotCheck(keyId: string, error: { code: ErrorCode; message: string }): Report {
  return {
    verdict: 'cannot-check',
    summary: error.message,
    keyId,
    entries: 0,
    endConfirmed: false,
    findings: [],
    notices: [],
    error: error.code,
  };
}
