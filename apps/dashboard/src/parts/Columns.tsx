import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './parts.module.css';

/** A wide column and a narrow one, which follows it on a small screen. */
export function Columns({ side, children }: { side: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className={classes.columns}>
      <Stack>{children}</Stack>
      <Stack>{side}</Stack>
    </div>
  );
}
