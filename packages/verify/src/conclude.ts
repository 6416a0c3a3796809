import {
  counted,
  type Finding,
  type FindingKind,
  numeral,
  type Report,
  spanned,
  type Verdict,
  verdictOf,
} from '@coldseal/format';

export type Evidence = Omit<Report, 'verdict' | 'summary' | 'endConfirmed'>;

const HEADLINES: Record<FindingKind, string> = {
  unproven: 'The log was altered',
  removed: 'Part of the log was removed',
  inserted: 'Unsigned data was inserted',
  moved: 'The log is out of order',
  forked: 'The chain of signatures is broken',
  invalid: 'An upload failed its signature check',
  catalogue: 'The catalogue and the archive disagree',
  unreadable: 'The archive cannot be read',
  gap: 'The log has a gap',
  unsealed: 'The sealed part is authentic, but more follows',
};

function provedInWords({ entries, range }: Evidence): string {
  const proved = counted(entries, 'entry');
  if (!range) return proved;
  const { firstEntry, lastEntry, firstEpoch, lastEpoch } = range;
  const epochs = spanned('epoch', firstEpoch, lastEpoch - firstEpoch + 1);
  if (firstEntry === 1 || entries === 0) return `${proved} (${epochs})`;
  return `${proved} (${spanned('entry', firstEntry, lastEntry - firstEntry + 1)} of the key's log, ${epochs})`;
}

/** Leads with the first of the findings that decide the verdict. */
function findingsInWords(findings: Finding[], verdict: Verdict): string {
  const { kind, entry, count, epoch, epochs } =
    findings.find((finding) => verdictOf([finding]) === verdict) ?? findings[0];
  const others = findings.length > 1 ? `, with ${counted(findings.length - 1, 'more finding')}` : '';
  if (kind === 'unsealed') return `${HEADLINES[kind]} after entry ${numeral(entry - 1)}${others}.`;
  const entries = spanned('entry', entry, epochs > 0 ? count : 1);
  return `${HEADLINES[kind]} at ${entries} (${spanned('epoch', epoch, epochs)})${others}.`;
}

/** The report on a range that was checked. */
export function conclude(evidence: Evidence): Report {
  const verdict = verdictOf(evidence.findings);
  const summary =
    verdict === 'intact'
      ? `The device's signature proves ${provedInWords(evidence)}. No checkpoint confirms that the log ends there.`
      : findingsInWords(evidence.findings, verdict);
  return { verdict, summary, ...evidence, endConfirmed: false };
}
