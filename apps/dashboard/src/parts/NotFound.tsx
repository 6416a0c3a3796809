import { Button, EmptyState } from '@mantine/core';
import { IconMapOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';

export function NotFound({ title }: { title: string }): ReactNode {
  return (
    <EmptyState py={64} icon={<IconMapOff />} title={title}>
      <EmptyState.Actions>
        <Button component={Link} to="/" variant="default">
          Go to the fleet
        </Button>
      </EmptyState.Actions>
    </EmptyState>
  );
}
