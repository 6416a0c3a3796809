import { Loader, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Failure } from '../parts/Failure';
import { Loaded } from '../parts/Loaded';
import { Panel } from '../parts/Panel';
import { EntryLevel } from './EntryLevel';
import { EpochLevel } from './EpochLevel';
import classes from './map.module.css';
import type { MapSource } from './source';
import { UmbrellaLevel } from './UmbrellaLevel';
import { type View, viewAt } from './view';
import { useZoom } from './zoom';

function Levels({ view, onRetry }: { view: View; onRetry: () => void }): ReactNode {
  const { source, selected, open, epoch, error } = view;
  if (source.total === 0) return <Text c="dimmed">Nothing is archived yet.</Text>;
  const inside = epoch === undefined || open?.epochs.some((place) => place.epoch === epoch);
  return (
    <>
      <UmbrellaLevel view={view} />
      <Failure title="Could not open this umbrella" error={error} onRetry={onRetry} />
      {selected && open && inside && (
        <EpochLevel source={source} umbrella={selected} open={open} epoch={epoch} />
      )}
      {open && epoch !== undefined ? (
        <EntryLevel key={view.loadedAt} source={source} open={open} epoch={epoch} />
      ) : (
        <Text size="sm" c="dimmed">
          {open ? 'Pick an epoch to read its entries.' : 'Pick an umbrella to see its epochs.'}
        </Text>
      )}
    </>
  );
}

export function ArchiveMap({ source }: { source: MapSource }): ReactNode {
  const zoom = useZoom(source);
  const query = useQuery({
    queryKey: [...source.key, 'map', zoom],
    queryFn: () => viewAt(source, zoom),
    placeholderData: keepPreviousData,
    structuralSharing: false,
    refetchOnWindowFocus: false,
  });
  return (
    <Panel
      title="Map"
      aside={
        query.isPlaceholderData ? (
          <Loader size={14} display="flex" />
        ) : (
          'Entries are signed in epochs, and epochs fold into umbrellas'
        )
      }
    >
      <div className={classes.levels} aria-busy={query.isPlaceholderData}>
        <Loaded query={query} what="the map" height={200}>
          {(view) => <Levels view={view} onRetry={() => query.refetch()} />}
        </Loaded>
      </div>
    </Panel>
  );
}
