import { type EpochPlace, type Finding, findingsAt, type Layout, LINES, verdictOf } from '@coldseal/format';
import { Fragment, type ReactNode } from 'react';
import { utcOf } from '../parts/units';
import { Visible } from '../parts/Visible';
import { keyOfFinding, whereOf } from '../verdict/findings';
import { StateBadge } from '../verdict/StateBadge';
import { Level } from './Level';
import { Note } from './Note';
import { Stretch } from './Stretch';
import type { MapSource, OpenUmbrella } from './source';
import { epochState, findingsOf } from './states';
import { entriesOf, titleOf } from './words';

interface EntryLevelProps {
  source: MapSource;
  open: OpenUmbrella;
  epoch: number;
}

function explanationOf(findings: Finding[], place: EpochPlace): string {
  if (place.link) return 'The entries of this epoch are not part of this file.';
  if (place.count === 0) return 'This epoch holds no entries.';
  if (place.length === 0) return 'Nothing is left of the entries that were signed in this epoch.';
  if (findings.length === 0) return "The device's signature proves these entries.";
  if (findings.some(({ kind }) => kind === 'unproven')) {
    return 'These entries are unproven. The signature does not hold for them, and the proof cannot say which one differs.';
  }
  return findings[0].message;
}

/** Findings that have bytes of their own, beside the signed epochs. */
function Strays({
  findings,
  open,
  layout,
}: {
  findings: Finding[];
  open: OpenUmbrella;
  layout: Layout;
}): ReactNode {
  return findings.map((finding) => (
    <Fragment key={keyOfFinding(finding)}>
      <Note state={verdictOf([finding])}>
        <Visible text={finding.message} />
      </Note>
      {open.findings.includes(finding) && Boolean(finding.length) && (
        <Stretch
          label="Unproven bytes"
          open={open}
          place={finding}
          layout={layout}
          state={verdictOf([finding])}
        />
      )}
    </Fragment>
  ));
}

/** Prefers the fresh check, whose offsets still hold. */
function latestAt({ source, open, epoch }: EntryLevelProps): Finding[] {
  const fresh = findingsAt(open.findings, epoch);
  return fresh.length > 0 ? fresh : findingsAt(source.findings, epoch);
}

function Outside(props: EntryLevelProps): ReactNode {
  const findings = latestAt(props);
  const first = findings.at(0);
  return (
    <Level title={first ? whereOf(first) : titleOf('epoch', props.epoch)}>
      {!first && <Note state="empty">This umbrella does not hold that epoch.</Note>}
      <Strays findings={findings} open={props.open} layout={props.open.epochs.at(-1) ?? LINES} />
    </Level>
  );
}

export function EntryLevel(props: EntryLevelProps): ReactNode {
  const { source, open, epoch } = props;
  const place = open.epochs.find((each) => each.epoch === epoch);
  if (!place) return <Outside {...props} />;

  const findings = findingsOf(source, open, epoch);
  // What lies at an epoch's edge takes nothing from the proof of its own entries.
  const own = findings.filter(({ epochs }) => epochs > 0);
  const state = epochState(own, place);
  return (
    <Level
      title={titleOf('epoch', epoch)}
      badge={<StateBadge state={epochState(findings, place)} />}
      facts={
        <Visible text={[entriesOf(place), place.source, utcOf(place.clock)].filter(Boolean).join(' · ')} />
      }
    >
      <Strays findings={latestAt(props).filter(({ epochs }) => epochs === 0)} open={open} layout={place} />
      <Note state={state}>
        <Visible text={explanationOf(own, place)} />
      </Note>
      {place.length > 0 && <Stretch label="Entries" open={open} place={place} layout={place} state={state} />}
    </Level>
  );
}
