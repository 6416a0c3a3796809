import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { sizeOf } from './units';
import { Visible } from './Visible';

export function FileName({ file }: { file: File }): ReactNode {
  return (
    <Text size="sm">
      <Visible text={file.name} />{' '}
      <Text span inherit c="dimmed" style={{ whiteSpace: 'nowrap' }}>
        · {sizeOf(file.size)}
      </Text>
    </Text>
  );
}
