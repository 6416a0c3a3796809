import type { api } from '@coldseal/client';
import { counted } from '@coldseal/format';
import { Anchor, Button, Group, Modal, Stack, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Copyable } from '../../parts/Copyable';
import { Failure } from '../../parts/Failure';
import { verifyCommand } from '../../parts/shell';
import { sizeOf } from '../../parts/units';
import { client } from '../../service/client';

function Downloads({ device, prepared }: { device: api.Device; prepared: api.Export }): ReactNode {
  const logName = `${device.name}.log`;
  const files = { [logName]: prepared.dataUrl, [`${logName}.proof`]: prepared.proofUrl };
  return (
    <Stack gap="sm">
      <Text>
        The archive has {counted(prepared.entries, 'entry')} in {sizeOf(prepared.bytes)}. Download both files,
        and keep them together.
      </Text>
      <Group gap="xs">
        {Object.entries(files).map(([name, url]) => (
          <Button
            key={name}
            component="a"
            href={url}
            download={name}
            variant="light"
            leftSection={<IconDownload size={16} />}
          >
            {name}
          </Button>
        ))}
      </Group>
      <Text mt="xs">
        Check them on the{' '}
        <Anchor component={Link} to="/verify" underline="always">
          Verify page
        </Anchor>
        , or in a terminal:
      </Text>
      <Copyable what="command" text={verifyCommand(device.keyId, logName)} />
      <Text size="sm" c="dimmed">
        This key id is the service's copy. To rely on the service for nothing, use the one that the device
        printed.
      </Text>
    </Stack>
  );
}

export function Export({ device, disabled }: { device: api.Device; disabled: boolean }): ReactNode {
  const { mutate, reset, data, error, isPending } = useMutation({
    mutationFn: () => client.prepareExport(device.name),
  });
  return (
    <>
      <Button
        variant="default"
        leftSection={<IconDownload size={16} />}
        disabled={disabled}
        loading={isPending}
        onClick={() => mutate()}
      >
        Export
      </Button>
      <Modal
        opened={Boolean(data ?? error)}
        onClose={reset}
        size={860}
        title={<b>Export {device.name}</b>}
        closeButtonProps={{ 'aria-label': 'Close' }}
      >
        <Failure title="Could not prepare the export" error={error} />
        {data && <Downloads device={device} prepared={data} />}
      </Modal>
    </>
  );
}
