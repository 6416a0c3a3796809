import { isKeyId } from '@coldseal/format';
import { Button, Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { useJob } from '../../jobs/useJob';
import { useSetZoom } from '../../map/zoom';
import { ByteProgress } from '../../parts/ByteProgress';
import { Failure } from '../../parts/Failure';
import { PageHead } from '../../parts/PageHead';
import { Panel } from '../../parts/Panel';
import { inputsOf, type Role } from './files';
import { InputFields } from './InputFields';
import { useVerifyInputs, type VerifyInputs } from './inputs';
import type { Verified, VerifyJob } from './job';
import { Result } from './Result';

function spawn(): Worker {
  return new Worker(new URL('./verify.worker.ts', import.meta.url), { type: 'module' });
}

export function VerifyPage(): ReactNode {
  const [inputs, setInputs] = useVerifyInputs();
  const [job, setJob] = useState<VerifyJob>();
  const { running, progress, result, error } = useJob<VerifyJob, Verified>(spawn, job);
  const setZoom = useSetZoom();

  function change(changes: Partial<VerifyInputs>): void {
    setJob(undefined);
    setInputs((before) => ({ ...before, ...changes }));
  }
  const take = useMutation({
    mutationFn: ({ files, role }: { files: File[]; role?: Role }) => inputsOf(files, role),
    // Even files that are refused must not seem to have the verdict of the ones before.
    onMutate: () => setJob(undefined),
    onSuccess: change,
  });

  const { log, proof, keyId } = inputs;
  const missing = [!log && 'the log', !proof && 'the proof', !isKeyId(keyId) && 'the key id'].filter(Boolean);
  function start(event: SubmitEvent): void {
    event.preventDefault();
    if (!log || !proof) return;
    take.reset();
    setZoom({});
    setJob({ log, proof, keyId });
  }

  return (
    <>
      <PageHead title="Verify an archive" lead="The check runs in this browser. Nothing is uploaded." />
      <form onSubmit={start}>
        <Panel>
          <InputFields
            inputs={inputs}
            onFiles={(files, role) => take.mutate({ files, role })}
            onKeyId={(typed) => change({ keyId: typed, keyOrigin: undefined })}
          />
          <Failure title="Could not use that" error={take.error} />
          {running ? (
            <ByteProgress label="Verifying" progress={progress} onCancel={() => setJob(undefined)} />
          ) : (
            <Group justify="flex-end" gap="sm">
              <Text size="sm" c="dimmed">
                {missing.length > 0 && `Still needed: ${missing.join(', ')}.`}
              </Text>
              <Button type="submit" px="xl" disabled={missing.length > 0 || take.isPending}>
                Verify
              </Button>
            </Group>
          )}
        </Panel>
      </form>
      <Failure title="Nothing was verified" error={error} />
      {job && result && <Result job={job} verified={result} />}
    </>
  );
}
