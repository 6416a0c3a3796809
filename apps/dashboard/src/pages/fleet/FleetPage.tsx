import { counted } from '@coldseal/format';
import { Button } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Loaded } from '../../parts/Loaded';
import { PageHead } from '../../parts/PageHead';
import { sizeOf } from '../../parts/units';
import { client, POLL_MS, SERVICE } from '../../service/client';
import { DemoBanner, useDemo } from './Demo';
import { DeviceList } from './DeviceList';
import { useFilters } from './filters';
import { StatusTiles } from './StatusTiles';
import { Welcome } from './Welcome';

export function FleetPage(): ReactNode {
  const filters = useFilters();
  const demo = useDemo();
  const inventory = useQuery({
    queryKey: [SERVICE, 'inventory', filters.query],
    queryFn: () => client.inventory(filters.query),
    placeholderData: keepPreviousData,
    refetchInterval: POLL_MS,
  });
  return (
    <Loaded query={inventory} what="the fleet" height={320}>
      {({ fleet, devices, total }) =>
        // A demo fleet that is still loading has not been tampered with yet.
        fleet.devices === 0 || demo.load.isPending ? (
          <Welcome load={demo.load} />
        ) : (
          <>
            <PageHead
              title="Fleet"
              lead={[
                counted(fleet.devices, 'device'),
                counted(fleet.entries, 'entry'),
                sizeOf(fleet.bytes),
              ].join(' · ')}
            >
              <Button component={Link} to="/enrol" leftSection={<IconPlus size={16} />}>
                Enrol a device
              </Button>
            </PageHead>
            {fleet.demoDevices > 0 && <DemoBanner devices={fleet.demoDevices} demo={demo} />}
            <StatusTiles statuses={fleet.statuses} filters={filters} />
            <DeviceList devices={devices} total={total} filters={filters} />
          </>
        )
      }
    </Loaded>
  );
}
