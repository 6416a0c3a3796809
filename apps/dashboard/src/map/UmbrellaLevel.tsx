import { counted, type Finding, findingsAt, spanned, verdictOf } from '@coldseal/format';
import type { ReactNode } from 'react';
import { offsetOf, Pager } from '../parts/Pager';
import { KIND_LABELS, keyOfFinding, whereOf } from '../verdict/findings';
import { type Cell, Cells } from './Cells';
import { Level } from './Level';
import { holds } from './source';
import { umbrellaState } from './states';
import { PAGE_SIZE, type View } from './view';
import { entriesOf, titleOf } from './words';
import { useSetZoom } from './zoom';

/** Findings on this page that start in no umbrella: missing epochs, or an unsigned tail. */
function holesOf({ source, page, umbrellas }: View): Finding[] {
  const start = page === 1 ? 0 : (umbrellas.at(0)?.epoch ?? Number.POSITIVE_INFINITY);
  const end = umbrellas.at(PAGE_SIZE)?.epoch ?? Number.POSITIVE_INFINITY;
  return source.findings.filter(
    ({ epoch }) => start <= epoch && epoch < end && !umbrellas.some((umbrella) => holds(umbrella, epoch)),
  );
}

export function UmbrellaLevel({ view }: { view: View }): ReactNode {
  const { source, page, umbrellas, selected, open, epoch } = view;
  const outside = selected && epoch !== undefined && !holds(selected, epoch) ? epoch : undefined;
  const setZoom = useSetZoom();

  const umbrellaCells = umbrellas.slice(0, PAGE_SIZE).map((umbrella) => ({
    epoch: umbrella.epoch,
    key: String(umbrella.umbrella),
    state: umbrellaState(umbrella, umbrella === selected ? open : undefined),
    name: titleOf('umbrella', umbrella.umbrella),
    detail: entriesOf(umbrella),
    selected: umbrella === selected && outside === undefined,
    onPick: () => setZoom({ umbrella: umbrella.umbrella }),
  }));
  const holeCells = holesOf(view).map((finding) => ({
    epoch: finding.epoch,
    key: keyOfFinding(finding),
    state: verdictOf([finding]),
    absent: true,
    name: KIND_LABELS[finding.kind],
    detail: finding.epochs > 0 ? spanned('epoch', finding.epoch, finding.epochs) : whereOf(finding),
    selected: outside !== undefined && findingsAt([finding], outside).length > 0,
    onPick: () => setZoom(finding),
  }));
  const cells: Cell[] = [...umbrellaCells, ...holeCells].sort((a, b) => a.epoch - b.epoch);

  return (
    <Level title="Umbrellas" facts={`${counted(source.total, 'umbrella')}, oldest first`}>
      <Cells label="Umbrellas" cells={cells} />
      <Pager
        what="umbrellas"
        page={page}
        size={PAGE_SIZE}
        total={source.total}
        onChange={(next) => setZoom({ umbrella: offsetOf(next, PAGE_SIZE) })}
      />
    </Level>
  );
}
