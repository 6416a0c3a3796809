import { api } from '@coldseal/client';
import { numeral } from '@coldseal/format';
import { Anchor, Button, Divider, EmptyState, Group, NativeSelect, Text, TextInput } from '@mantine/core';
import { IconFilterOff, IconSearch } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Ago } from '../../parts/Ago';
import { type Column, DataTable } from '../../parts/DataTable';
import { DemoBadge } from '../../parts/DemoBadge';
import { Pager } from '../../parts/Pager';
import { Panel } from '../../parts/Panel';
import { sizeOf } from '../../parts/units';
import { Visible } from '../../parts/Visible';
import { StateBadge } from '../../verdict/StateBadge';
import { STATES } from '../../verdict/states';
import { type Filters, PAGE_SIZE, SEARCH_LENGTH } from './filters';

const STATUS_OPTIONS = [
  { value: '', label: 'Any status' },
  ...api.STATUSES.map((status) => ({ value: status, label: STATES[status].label })),
];

const COLUMNS: Column<api.Device>[] = [
  { title: 'Status', cell: ({ status }) => <StateBadge state={status} /> },
  {
    title: 'Device',
    cell: ({ name, demo }) => (
      <Group gap={8} wrap="nowrap" w="max-content">
        <Anchor component={Link} to={`/devices/${name}`} size="sm" fw={600}>
          {name}
        </Anchor>
        {demo && <DemoBadge />}
      </Group>
    ),
  },
  {
    title: 'What is wrong',
    wide: true,
    from: 'sm',
    cell: ({ status, summary }) => (
      <Text size="sm" lineClamp={2} c={status === 'intact' ? 'dimmed' : undefined}>
        <Visible text={status === 'intact' ? 'Nothing' : summary} />
      </Text>
    ),
  },
  { title: 'Entries', align: 'right', from: 'xs', cell: ({ entries }) => numeral(entries) },
  { title: 'Size', align: 'right', from: 'md', cell: ({ bytes }) => sizeOf(bytes) },
  { title: 'Last heard', align: 'right', from: 'md', cell: ({ lastHeardAt }) => <Ago time={lastHeardAt} /> },
  { title: 'Last audit', align: 'right', from: 'md', cell: ({ auditedAt }) => <Ago time={auditedAt} /> },
];

interface DeviceListProps {
  devices: api.Device[];
  total: number;
  filters: Filters;
}

function FilterBar({ filters }: { filters: Filters }): ReactNode {
  return (
    <Group gap="xs" p="sm">
      <TextInput
        type="search"
        aria-label="Search devices"
        placeholder="Search by name"
        leftSection={<IconSearch size={15} />}
        flex="1 1 140px"
        maw={280}
        maxLength={SEARCH_LENGTH}
        value={filters.search}
        onChange={({ target }) => filters.change({ search: target.value })}
      />
      <NativeSelect
        aria-label="Status"
        data={STATUS_OPTIONS}
        value={filters.status ?? ''}
        onChange={({ target }) => filters.change({ status: target.value })}
      />
      <Text size="xs" c="dimmed" ml="auto" pr={4} visibleFrom="sm">
        Worst first, by the service's latest audits
      </Text>
    </Group>
  );
}

export function DeviceList({ devices, total, filters }: DeviceListProps): ReactNode {
  return (
    <Panel flush>
      <FilterBar filters={filters} />
      <Divider color="var(--line)" />
      <DataTable
        label="Devices"
        columns={COLUMNS}
        rows={devices}
        keyOf={({ name }) => name}
        empty={
          <EmptyState py={32} size="sm" icon={<IconFilterOff />} title="No device matches">
            <EmptyState.Actions>
              <Button variant="default" onClick={() => filters.change({ search: '', status: '' })}>
                Clear the filters
              </Button>
            </EmptyState.Actions>
          </EmptyState>
        }
      />
      <Pager
        inset
        what="devices"
        page={filters.page}
        size={PAGE_SIZE}
        total={total}
        onChange={(page) => filters.change({ page })}
      />
    </Panel>
  );
}
