import type { api } from '@coldseal/client';
import { numeral, spanned } from '@coldseal/format';
import { Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type Column, DataTable } from '../../parts/DataTable';
import { Loaded } from '../../parts/Loaded';
import { offsetOf, Pager } from '../../parts/Pager';
import { Panel } from '../../parts/Panel';
import { useUrlParams } from '../../parts/params';
import { sizeOf } from '../../parts/units';
import { Visible } from '../../parts/Visible';
import { client } from '../../service/client';
import { StateBadge } from '../../verdict/StateBadge';
import { keyOfArchive } from './source';

const PAGE_SIZE = 10;

const COLUMNS: Column<api.Segment>[] = [
  { title: 'Status', cell: ({ status }) => <StateBadge state={status} /> },
  {
    title: 'File',
    wide: true,
    cell: ({ path, kind }) => (
      <Text size="xs" ff="monospace">
        <Visible text={path} />
        {kind !== 'archived' && ` (${kind}, set aside)`}
      </Text>
    ),
  },
  { title: 'Holds', from: 'sm', cell: ({ epoch, epochs }) => spanned('epoch', epoch, epochs) },
  { title: 'Entries', align: 'right', from: 'sm', cell: ({ count }) => numeral(count) },
  { title: 'Size', align: 'right', from: 'sm', cell: ({ bytes }) => sizeOf(bytes) },
];

export function Segments({ device }: { device: api.DeviceDetail }): ReactNode {
  const params = useUrlParams();
  const page = params.whole('segments') || 1;
  const query = useQuery({
    queryKey: [...keyOfArchive(device), 'segments', page],
    queryFn: () => client.segments(device.name, { offset: offsetOf(page, PAGE_SIZE), limit: PAGE_SIZE }),
    placeholderData: keepPreviousData,
  });
  return (
    <Panel title="Segments" aside="In the service's data folder, each with its proof beside it" flush>
      <Loaded query={query} what="the segments">
        {({ segments, total }) => (
          <>
            <DataTable
              label="Segments"
              columns={COLUMNS}
              rows={segments}
              keyOf={({ id }) => id}
              empty="No segment yet."
            />
            <Pager
              inset
              what="segments"
              page={page}
              size={PAGE_SIZE}
              total={total}
              onChange={(next) => params.change({ segments: next })}
            />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
