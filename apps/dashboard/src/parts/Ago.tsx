import { useForceUpdate, useInterval } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { agoOf, utcOf } from './units';

export function Ago({ time }: { time: string | undefined }): ReactNode {
  useInterval(useForceUpdate(), 20_000, { autoInvoke: true });
  if (!time) return 'never';
  const clock = Date.parse(time);
  return (
    <time dateTime={time} title={utcOf(clock)}>
      {agoOf(clock)}
    </time>
  );
}
