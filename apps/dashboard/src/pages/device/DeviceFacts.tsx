import type { api } from '@coldseal/client';
import { counted, numeral } from '@coldseal/format';
import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Ago } from '../../parts/Ago';
import { Copyable } from '../../parts/Copyable';
import { Facts } from '../../parts/Facts';
import { Panel } from '../../parts/Panel';
import { sizeOf } from '../../parts/units';
import { Visible } from '../../parts/Visible';

export function DeviceFacts({ device }: { device: api.DeviceDetail }): ReactNode {
  return (
    <Panel title="Device">
      <Stack gap={6}>
        <Text size="sm" c="dimmed">
          Key id
        </Text>
        <Copyable what="key id" text={device.keyId} />
      </Stack>
      <Facts
        facts={{
          Entries: numeral(device.entries),
          Size: `${sizeOf(device.bytes)} in ${counted(device.segments, 'segment')}`,
          Sources: device.sources.length > 0 ? <Visible text={device.sources.join(', ')} /> : undefined,
          Scheme: `${device.scheme}, ${device.suite}`,
          'Next hand-over': `in ${counted(device.epochsLeft, 'epoch')}`,
          Enrolled: <Ago time={device.enrolledAt} />,
          'Last heard': <Ago time={device.lastHeardAt} />,
        }}
      />
    </Panel>
  );
}
