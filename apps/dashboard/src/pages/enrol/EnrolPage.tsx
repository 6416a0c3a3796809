import { api } from '@coldseal/client';
import { ColdsealError } from '@coldseal/format';
import { Button, Checkbox, Group, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Copyable } from '../../parts/Copyable';
import { Failure } from '../../parts/Failure';
import { PageHead } from '../../parts/PageHead';
import { Panel } from '../../parts/Panel';
import { utcOf } from '../../parts/units';
import { client } from '../../service/client';
import { findDevice } from '../../service/device';
import { useSession } from '../../service/session';
import { Arrival } from './Arrival';
import { commandsOf } from './commands';

const TOKEN_HOURS = 24;
const DEVICE_NAME = new RegExp(api.DEVICE_NAME_PATTERN);

async function tokenFor({ name, forAll }: { name: string; forAll: boolean }): Promise<api.NewToken> {
  if (await findDevice(name)) {
    throw new ColdsealError('conflict', `A device named ${name} is already enrolled. Choose another name.`);
  }
  return client.createToken({ name: `Enrol ${name}`, device: forAll ? undefined : name, hours: TOKEN_HOURS });
}

export function EnrolPage(): ReactNode {
  const [name, setName] = useState('');
  const [path, setPath] = useState('');
  const [forAll, setForAll] = useState(false);
  const commandFolder = useSession().data?.commandFolder;
  const token = useMutation({ mutationFn: tokenFor });
  const logPath = path.trim();
  const named = DEVICE_NAME.test(name);
  const ready = named && logPath !== '';

  return (
    <Stack maw={820} w="100%" mx="auto">
      <PageHead
        title="Enrol a device"
        lead="The device makes its own key. The service only ever sees the public half."
      />
      <form
        onSubmit={(event) => {
          event.preventDefault();
          token.mutate({ name, forAll });
        }}
      >
        <Panel title="1. Name the device and its log">
          <SimpleGrid cols={{ base: 1, xs: 2 }}>
            <TextInput
              label="Device name"
              placeholder="web-01"
              autoCapitalize="none"
              spellCheck={false}
              value={name}
              error={name && !named && api.DEVICE_NAME_RULE}
              onChange={({ target }) => {
                setName(target.value.trim());
                token.reset();
              }}
            />
            <TextInput
              label="Log path"
              placeholder="/var/log/auth.log"
              autoCapitalize="none"
              spellCheck={false}
              value={path}
              onChange={({ target }) => setPath(target.value)}
            />
          </SimpleGrid>
          <Checkbox
            label="Make the token good for every device, not just this one"
            checked={forAll}
            onChange={({ target }) => {
              setForAll(target.checked);
              token.reset();
            }}
          />
          {!token.data && (
            <Group gap="sm">
              <Button type="submit" disabled={!ready} loading={token.isPending}>
                Make the commands
              </Button>
              <Text size="sm" c="dimmed">
                This makes a token that lasts {TOKEN_HOURS} hours.
              </Text>
            </Group>
          )}
          <Failure title="Could not make the commands" error={token.error} />
        </Panel>
      </form>
      {token.data && ready && (
        <>
          <Panel title="2. Run these on the device">
            <Copyable
              what="commands"
              text={commandsOf({
                name,
                logPath,
                url: location.origin,
                token: token.data.token,
                commandFolder,
              })}
            />
            <Text size="sm" c="dimmed">
              Keep the token secret. It can enrol, audit and export {token.data.device ?? 'every device'}. It
              expires on {utcOf(Date.parse(token.data.expiresAt))}. The device gets its own token, which can
              only upload.
            </Text>
            <Text size="sm" c="dimmed">
              The key is written to the folder where you run this. Never copy it, or restore it from a backup.
            </Text>
          </Panel>
          <Arrival name={name} />
        </>
      )}
    </Stack>
  );
}
