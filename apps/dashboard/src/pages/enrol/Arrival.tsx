import { counted } from '@coldseal/format';
import { Button, Group, Loader, Stack, Text, ThemeIcon } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Loaded } from '../../parts/Loaded';
import { Panel } from '../../parts/Panel';
import { useDevice } from '../../service/device';
import { StateBadge } from '../../verdict/StateBadge';

function Step({ done, children }: { done: boolean; children: ReactNode }): ReactNode {
  return (
    <Group gap="xs" wrap="nowrap">
      {done ? (
        <ThemeIcon size={18} radius="xl">
          <IconCheck size={12} stroke={3} aria-hidden />
        </ThemeIcon>
      ) : (
        <Loader size={18} color="gray" />
      )}
      <Text c={done ? undefined : 'dimmed'}>{children}</Text>
    </Group>
  );
}

export function Arrival({ name }: { name: string }): ReactNode {
  return (
    <Panel title="3. See it arrive">
      <Loaded query={useDevice(name)} what="the device" height={56}>
        {(device) => {
          const uploaded = device !== null && device.status !== 'empty';
          return (
            <Group justify="space-between">
              <Stack gap="xs" role="status">
                <Step done={device !== null}>
                  {device ? `${name} has enrolled.` : `Waiting for ${name} to enrol.`}
                </Step>
                <Step done={uploaded}>
                  {uploaded
                    ? `${counted(device.entries, 'entry')} arrived.`
                    : 'Waiting for its first upload.'}
                </Step>
              </Stack>
              {device && (
                <Group gap="sm">
                  <StateBadge state={device.status} />
                  <Button component={Link} to={`/devices/${name}`}>
                    Open {name}
                  </Button>
                </Group>
              )}
            </Group>
          );
        }}
      </Loaded>
    </Panel>
  );
}
