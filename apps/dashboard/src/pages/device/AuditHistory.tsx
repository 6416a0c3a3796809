import type { api } from '@coldseal/client';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type Column, DataTable } from '../../parts/DataTable';
import { Loaded } from '../../parts/Loaded';
import { Panel } from '../../parts/Panel';
import { durationOf, utcOf } from '../../parts/units';
import { Visible } from '../../parts/Visible';
import { client, POLL_MS, SERVICE } from '../../service/client';
import { StateBadge } from '../../verdict/StateBadge';

function scopeOf({ from, to, source }: api.AuditRequest): string {
  const limits = [source, from && `from ${from}`, to && `to ${to}`].filter(Boolean);
  return limits.length > 0 ? `Only ${limits.join(' ')}. ` : '';
}

const COLUMNS: Column<api.Audit>[] = [
  {
    title: 'Verdict',
    cell: ({ report }) =>
      report ? <StateBadge state={report.verdict} /> : <StateBadge state="unaudited" label="Running" />,
  },
  { title: 'Started', cell: ({ startedAt }) => utcOf(Date.parse(startedAt)) },
  {
    title: 'Summary',
    wide: true,
    from: 'sm',
    cell: ({ request, report }) => <Visible text={scopeOf(request) + (report?.summary ?? '')} />,
  },
  {
    title: 'Took',
    align: 'right',
    from: 'sm',
    cell: ({ startedAt, finishedAt }) =>
      finishedAt && durationOf(Date.parse(finishedAt) - Date.parse(startedAt)),
  },
];

export function AuditHistory({ device }: { device: api.DeviceDetail }): ReactNode {
  const history = useQuery({
    queryKey: [SERVICE, 'audits', device.name, device.auditedAt],
    queryFn: () => client.audits(device.name),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.data?.audits.some(({ report }) => !report) && POLL_MS,
  });
  return (
    <Panel title="Audits" aside="The latest first" flush>
      <Loaded query={history} what="the audits">
        {({ audits }) => (
          <DataTable
            label="Audits"
            columns={COLUMNS}
            rows={audits}
            keyOf={({ id }) => id}
            empty="None asked for yet. The service also checks each new segment by itself."
          />
        )}
      </Loaded>
    </Panel>
  );
}
