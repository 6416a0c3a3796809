import { Button, Group, SimpleGrid, Stack, Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useJob } from '../../jobs/useJob';
import { ByteProgress } from '../../parts/ByteProgress';
import { DropZone } from '../../parts/DropZone';
import { Failure } from '../../parts/Failure';
import { FileName } from '../../parts/FileName';
import { PageHead } from '../../parts/PageHead';
import { Panel } from '../../parts/Panel';
import type { Signed, SignJob } from './job';
import { Sealed } from './Sealed';

function spawn(): Worker {
  return new Worker(new URL('./sign.worker.ts', import.meta.url), { type: 'module' });
}

export function SignPage(): ReactNode {
  const [input, setInput] = useState<File | string>('');
  const [job, setJob] = useState<SignJob>();
  const { running, progress, result, error } = useJob<SignJob, Signed>(spawn, job);
  const pasted = typeof input === 'string';

  function change(next: File | string): void {
    setJob(undefined);
    setInput(next);
  }

  return (
    <Stack maw={820} w="100%" mx="auto">
      <PageHead
        title="Sign a log"
        lead="It is sealed in this browser, with a key that is used once and then forgotten. Nothing is uploaded."
      />
      <Panel title="1. Pick a log">
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <DropZone
            label="Choose a log"
            invitation="Drop a log here. The file itself is never changed."
            onFiles={([file]) => change(file)}
          />
          <Textarea
            aria-label="Paste some lines"
            placeholder="Or paste some lines"
            rows={6}
            spellCheck={false}
            styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
            value={pasted ? input : ''}
            onChange={({ target }) => change(target.value)}
          />
        </SimpleGrid>
        {running ? (
          <ByteProgress label="Sealing" progress={progress} onCancel={() => setJob(undefined)} />
        ) : (
          <Group justify="flex-end" gap="sm">
            {!pasted && <FileName file={input} />}
            <Button
              px="xl"
              disabled={input === '' || result !== undefined}
              onClick={() => setJob({ log: pasted ? new File([input], 'pasted.log') : input })}
            >
              Seal
            </Button>
          </Group>
        )}
      </Panel>
      <Failure title="Nothing was sealed" error={error} />
      {job && result && <Sealed log={job.log} signed={result} pasted={pasted} />}
    </Stack>
  );
}
