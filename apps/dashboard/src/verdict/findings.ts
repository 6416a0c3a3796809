import { capitalized, type Finding, type FindingKind, numeral, spanned } from '@coldseal/format';

export const KIND_LABELS: Record<FindingKind, string> = {
  unproven: 'Unproven',
  removed: 'Removed',
  inserted: 'Inserted',
  moved: 'Moved',
  forked: 'Forked',
  invalid: 'Invalid',
  catalogue: 'Catalogue differs',
  unreadable: 'Unreadable',
  gap: 'Gap',
  unsealed: 'Unsealed',
};

/** "Umbrella 2, epochs 515 to 516". */
export function whereOf({ kind, umbrella, epoch, epochs }: Finding): string {
  if (kind === 'unsealed') return `After epoch ${numeral(epoch - 1)}`;
  const span = `${epochs === 0 ? 'at the edge of ' : ''}${spanned('epoch', epoch, epochs)}`;
  return umbrella === undefined ? capitalized(span) : `Umbrella ${numeral(umbrella)}, ${span}`;
}

export function keyOfFinding({ kind, epoch, offset, message }: Finding): string {
  return [kind, epoch, offset, message].join();
}
