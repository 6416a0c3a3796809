import { Anchor, Code, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Copyable } from '../../parts/Copyable';
import { Failure } from '../../parts/Failure';
import { PageHead } from '../../parts/PageHead';
import { Panel } from '../../parts/Panel';

export function SignedOut({ error }: { error?: unknown }): ReactNode {
  return (
    <Stack maw={520} w="100%" mx="auto" mt="6vh">
      <PageHead title="Sign in" lead="There is no password. You sign in with a link that works once." />
      <Failure title="This link did not work" error={error} />
      <Panel>
        <Text>Run this where the service runs, and open the link that it prints.</Text>
        <Copyable what="command" text="coldseal sign-in" />
        <Text size="sm" c="dimmed">
          If the service was started with <Code>--data</Code>, give the same folder. In a checkout, the
          command is in <Code>node_modules/.bin</Code>.
        </Text>
      </Panel>
      <Text size="sm" c="dimmed">
        You can{' '}
        <Anchor component={Link} to="/verify" inherit underline="always">
          verify an archive
        </Anchor>{' '}
        or{' '}
        <Anchor component={Link} to="/sign" inherit underline="always">
          sign a log
        </Anchor>{' '}
        without signing in.
      </Text>
    </Stack>
  );
}
