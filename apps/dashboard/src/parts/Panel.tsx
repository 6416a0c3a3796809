import { Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './parts.module.css';

interface PanelProps {
  title?: string;
  aside?: ReactNode;
  /** For tables and lists, which bring their own padding. */
  flush?: boolean;
  children: ReactNode;
}

export function Panel({ title, aside, flush, children }: PanelProps): ReactNode {
  return (
    <section className={classes.panel} aria-label={title}>
      {title && (
        <header className={classes.panelHead}>
          <Title order={2}>{title}</Title>
          <Text component="div" size="xs" c="dimmed">
            {aside}
          </Text>
        </header>
      )}
      <div className={flush ? undefined : classes.panelBody}>{children}</div>
    </section>
  );
}
