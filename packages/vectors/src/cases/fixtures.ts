import { filler, utf8 } from '../bytes.js';
import { MARK } from '../epoch.js';
import { type ReferenceKey, referenceKey } from '../key.js';
import type { EpochInput } from '../signer.js';

export const CLOCK = 1_700_000_000_000;

export function namedKey(name: string, capacity: number, firstEpoch = 0): ReferenceKey {
  return referenceKey({
    secret: filler(`secret of ${name}`, 32),
    label: filler(`label of ${name}`, 32),
    capacity,
    firstEpoch,
  });
}

export function textEpoch(entries: string[], changes: Partial<EpochInput> = {}): EpochInput {
  return {
    entries: entries.map(utf8),
    framing: 'lines',
    recordSize: 0,
    marks: 0,
    clock: CLOCK,
    source: 'app.log',
    ...changes,
  };
}

export function handOverTo(successor: ReferenceKey, marks = 0): EpochInput {
  return textEpoch([], { marks: MARK.handOver | marks, source: '', successor: successor.id });
}
