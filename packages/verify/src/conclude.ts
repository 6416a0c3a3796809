import { counted, type Report, spanned, verdictOf } from '@coldseal/format';

export type Evidence = Omit<Report, 'verdict' | 'summary' | 'endConfirmed'>;

function rangeInWords({ entries, range }: Evidence): string {
  if (!range) return counted(entries, 'entry');
  const { firstEntry, lastEntry, firstEpoch, lastEpoch } = range;
  const inLog =
    firstEntry > 1 && entries > 0
      ? `${spanned('entry', firstEntry, lastEntry - firstEntry + 1)} of the key's log, `
      : '';
  return `${counted(entries, 'entry')} (${inLog}${spanned('epoch', firstEpoch, lastEpoch - firstEpoch + 1)})`;
}

/** The report on a range that was checked. */
export function conclude(evidence: Evidence): Report {
  const verdict = verdictOf(evidence.findings);
  const range = rangeInWords(evidence);
  const findings = counted(evidence.findings.length, 'finding');
  const summary = {
    intact: `The device's signature proves ${range}. No checkpoint confirms that the log ends there.`,
    incomplete: `What was signed and is here is authentic, but something is missing or unsealed: ${findings} in ${range}.`,
    tampered: `The archive is not as it was signed: ${findings} in ${range}.`,
    'cannot-check': `Part of the archive could not be checked: ${findings} in ${range}.`,
  }[verdict];
  return { verdict, summary, ...evidence, endConfirmed: false };
}
