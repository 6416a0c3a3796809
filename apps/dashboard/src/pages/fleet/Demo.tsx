import { counted } from '@coldseal/format';
import { Button, Text } from '@mantine/core';
import { IconFlask } from '@tabler/icons-react';
import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Failure } from '../../parts/Failure';
import { client, refreshService } from '../../service/client';
import classes from './fleet.module.css';

export type Demo = Record<'load' | 'remove', UseMutationResult<void, Error, void>>;

export function useDemo(): Demo {
  const load = useMutation({ mutationFn: () => client.loadDemo(), onSettled: refreshService });
  const remove = useMutation({
    mutationFn: () => client.removeDemo(),
    onSuccess: () => load.reset(),
    onSettled: refreshService,
  });
  return { load, remove };
}

export function DemoBanner({ devices, demo: { load, remove } }: { devices: number; demo: Demo }): ReactNode {
  return (
    <>
      <section className={classes.demo} aria-label="Demo fleet">
        <IconFlask size={18} aria-hidden />
        <Text size="sm" flex="1 1 240px">
          <b>Demo fleet.</b> It has {counted(devices, 'made-up device')}. The logs were really signed, and
          some were really tampered with.
        </Text>
        <Button variant="default" size="xs" loading={remove.isPending} onClick={() => remove.mutate()}>
          Remove the demo fleet
        </Button>
      </section>
      <Failure title="The demo fleet loaded only in part" error={load.error} />
      <Failure title="Could not remove the demo fleet" error={remove.error} />
    </>
  );
}
