import type { api } from '@coldseal/client';
import { Anchor, Button } from '@mantine/core';
import { IconRefresh } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link, useParams } from 'react-router';
import type { BytesDone } from '../../jobs/protocol';
import { Evidence } from '../../map/Evidence';
import { Ago } from '../../parts/Ago';
import { ByteProgress } from '../../parts/ByteProgress';
import { DemoBadge } from '../../parts/DemoBadge';
import { Failure } from '../../parts/Failure';
import { Loaded } from '../../parts/Loaded';
import { NotFound } from '../../parts/NotFound';
import { PageHead } from '../../parts/PageHead';
import { Panel } from '../../parts/Panel';
import { client, refreshService } from '../../service/client';
import { useDevice } from '../../service/device';
import { VerdictBanner } from '../../verdict/VerdictBanner';
import { AuditHistory } from './AuditHistory';
import { DeviceFacts } from './DeviceFacts';
import { Export } from './Export';
import { Segments } from './Segments';
import { sourceOf } from './source';

function Device({ device }: { device: api.DeviceDetail }): ReactNode {
  const [progress, setProgress] = useState<BytesDone>();
  const audit = useMutation({
    mutationFn: () => client.audit(device.name, {}, setProgress),
    onMutate: () => setProgress(undefined),
    onSettled: refreshService,
  });
  const empty = device.status === 'empty';
  return (
    <>
      <PageHead title={device.name} badge={device.demo && <DemoBadge />}>
        <Export device={device} disabled={empty} />
        <Button
          leftSection={<IconRefresh size={16} />}
          disabled={empty}
          loading={audit.isPending}
          onClick={() => audit.mutate()}
        >
          Audit now
        </Button>
      </PageHead>
      <Failure title="The audit did not finish" error={audit.error} />
      {audit.isPending ? (
        <Panel>
          <ByteProgress label="Auditing the stored bytes" progress={progress} />
        </Panel>
      ) : (
        <VerdictBanner state={device.status} summary={device.summary} origin="The service's word">
          Last audit: <Ago time={device.auditedAt} />. To be sure, export the archive and{' '}
          <Anchor component={Link} to="/verify" inherit underline="always">
            verify it yourself
          </Anchor>
          .
        </VerdictBanner>
      )}
      <Evidence source={sourceOf(device)} notices={device.notices} facts={<DeviceFacts device={device} />}>
        <AuditHistory device={device} />
        <Segments device={device} />
      </Evidence>
    </>
  );
}

export function DevicePage(): ReactNode {
  const { name = '' } = useParams();
  return (
    <Loaded query={useDevice(name)} what="the device" height={320}>
      {(device) =>
        device ? <Device key={name} device={device} /> : <NotFound title={`No device is named ${name}`} />
      }
    </Loaded>
  );
}
