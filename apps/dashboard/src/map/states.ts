import type { api } from '@coldseal/client';
import { type EpochPlace, type Finding, findingsAt, verdictOf } from '@coldseal/format';
import type { State } from '../verdict/states';
import type { MapSource, OpenUmbrella } from './source';

/** A fresh check sees edits since the audit, and the audit sees faults between umbrellas. */
export function findingsOf(source: MapSource, open: OpenUmbrella, epoch: number): Finding[] {
  return [...findingsAt(open.findings, epoch), ...findingsAt(source.findings, epoch)];
}

export function epochState(findings: Finding[], place: EpochPlace): State {
  const state = verdictOf(findings);
  return state === 'intact' && place.link ? 'link' : state;
}

/** `open` is given for the umbrella that was just checked afresh. */
export function umbrellaState(umbrella: api.Umbrella, open?: OpenUmbrella): api.Status {
  const fresh = findingsAt(open?.findings ?? [], umbrella.epoch, umbrella.epochs);
  return fresh.length > 0 && umbrella.status !== 'tampered' ? verdictOf(fresh) : umbrella.status;
}
