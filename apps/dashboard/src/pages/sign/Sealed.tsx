import { counted } from '@coldseal/format';
import { Button, DownloadTrigger, Group, Text } from '@mantine/core';
import { IconArrowRight, IconDownload } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { Copyable } from '../../parts/Copyable';
import { Panel } from '../../parts/Panel';
import { sizeOf } from '../../parts/units';
import { useVerifyInputs } from '../verify/inputs';
import type { Signed } from './job';

function Download({ file, children }: { file: File; children: ReactNode }): ReactNode {
  return (
    <DownloadTrigger data={file}>
      {({ download }) => (
        <Button variant="default" leftSection={<IconDownload size={16} />} onClick={download}>
          {children}
        </Button>
      )}
    </DownloadTrigger>
  );
}

interface SealedProps {
  log: File;
  signed: Signed;
  pasted: boolean;
}

export function Sealed({ log, signed: { keyId, proof, entries }, pasted }: SealedProps): ReactNode {
  const [, setInputs] = useVerifyInputs();
  const navigate = useNavigate();
  function verify(): void {
    setInputs({
      log,
      proof,
      keyId,
      keyOrigin:
        'Made on the Sign page. Now edit a line in a copy of the log, drop it here, and verify again.',
    });
    navigate('/verify');
  }
  return (
    <>
      <Panel title="2. Keep the key id and the proof">
        <Text role="status">
          Sealed {counted(entries, 'entry')} with a proof of {sizeOf(proof.size)}. The secret key is now gone.
        </Text>
        <Copyable what="key id" text={keyId} />
        <Group gap="xs">
          <Download file={proof}>Download the proof</Download>
          {pasted && <Download file={log}>Download the log</Download>}
        </Group>
      </Panel>
      <Panel title="3. Put it to the test">
        <Group justify="space-between">
          <Text flex="1 1 280px">Verify the log as it is. Then edit a line in a copy, and check again.</Text>
          <Button rightSection={<IconArrowRight size={16} />} onClick={verify}>
            Take it to Verify
          </Button>
        </Group>
      </Panel>
    </>
  );
}
