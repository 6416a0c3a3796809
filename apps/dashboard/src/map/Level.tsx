import { Group, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './map.module.css';

interface LevelProps {
  title: string;
  badge?: ReactNode;
  facts?: ReactNode;
  children: ReactNode;
}

/** One step of the zoom. */
export function Level({ title, badge, facts, children }: LevelProps): ReactNode {
  return (
    <section className={classes.level} aria-label={title}>
      <Group gap="2px 10px">
        <Title order={3}>{title}</Title>
        {badge}
        <Text size="xs" c="dimmed">
          {facts}
        </Text>
      </Group>
      {children}
    </section>
  );
}
