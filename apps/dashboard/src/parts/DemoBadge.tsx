import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';

export function DemoBadge(): ReactNode {
  return (
    <Badge variant="light" size="xs" radius="sm" flex="none" title="Part of the demo fleet">
      Demo
    </Badge>
  );
}
