import { Button, Group, Progress, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { BytesDone } from '../jobs/protocol';
import { sizeOf } from './units';

interface ByteProgressProps {
  label: string;
  progress: BytesDone | undefined;
  onCancel?: () => void;
}

export function ByteProgress({ label, progress, onCancel }: ByteProgressProps): ReactNode {
  const { bytesDone = 0, bytesTotal = 0 } = progress ?? {};
  return (
    <Group wrap="nowrap">
      <Stack gap={6} flex={1}>
        <Group justify="space-between">
          <Text size="sm" fw={500}>
            {label}
          </Text>
          <Text size="sm" c="dimmed">
            {bytesTotal ? `${sizeOf(bytesDone)} of ${sizeOf(bytesTotal)}` : 'Starting'}
          </Text>
        </Group>
        <Progress aria-label={label} value={bytesTotal && (100 * bytesDone) / bytesTotal} />
      </Stack>
      {onCancel && (
        <Button variant="default" onClick={onCancel}>
          Cancel
        </Button>
      )}
    </Group>
  );
}
