import type { api } from '@coldseal/client';
import { spanned } from '@coldseal/format';
import type { ReactNode } from 'react';
import { utcOf } from '../parts/units';
import { type Cell, Cells } from './Cells';
import { Level } from './Level';
import type { MapSource, OpenUmbrella } from './source';
import { epochState, findingsOf } from './states';
import { entriesOf, titleOf } from './words';
import { useSetZoom } from './zoom';

interface EpochLevelProps {
  source: MapSource;
  umbrella: api.Umbrella;
  open: OpenUmbrella;
  epoch: number | undefined;
}

export function EpochLevel({ source, umbrella, open, epoch }: EpochLevelProps): ReactNode {
  const setZoom = useSetZoom();
  const cells = open.epochs.map(
    (place): Cell => ({
      key: String(place.epoch),
      state: epochState(findingsOf(source, open, place.epoch), place),
      name: titleOf('epoch', place.epoch),
      detail: entriesOf(place),
      selected: place.epoch === epoch,
      onPick: () => setZoom({ umbrella: umbrella.umbrella, epoch: place.epoch }),
    }),
  );
  const times = new Set([umbrella.firstClock, umbrella.lastClock].map(utcOf));
  const facts = [
    spanned('epoch', umbrella.epoch, umbrella.epochs),
    entriesOf(umbrella),
    [...times].join(' to '),
  ];
  return (
    <Level title={titleOf('umbrella', umbrella.umbrella)} facts={facts.join(' · ')}>
      <Cells label="Epochs" cells={cells} />
    </Level>
  );
}
