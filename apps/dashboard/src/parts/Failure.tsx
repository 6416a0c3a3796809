import { messageOf } from '@coldseal/format';
import { Alert, Button, Group } from '@mantine/core';
import { IconExclamationCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Visible } from './Visible';

interface FailureProps {
  title: string;
  /** Nothing is shown without one. */
  error: unknown;
  onRetry?: () => void;
}

/** Not red, which would read as tampering. */
export function Failure({ title, error, onRetry }: FailureProps): ReactNode {
  if (!error) return null;
  return (
    <Alert color="violet" variant="outline" title={title} icon={<IconExclamationCircle />}>
      <Group justify="space-between" gap="xs">
        <Visible text={messageOf(error)} />
        {onRetry && (
          <Button variant="default" size="xs" onClick={onRetry}>
            Try again
          </Button>
        )}
      </Group>
    </Alert>
  );
}
