import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Visible } from '../parts/Visible';
import { STATES, type State } from './states';
import classes from './verdict.module.css';

interface VerdictBannerProps {
  state: State;
  summary: string;
  /** Whose word this is. */
  origin: string;
  /** More about that. */
  children: ReactNode;
}

export function VerdictBanner({ state, summary, origin, children }: VerdictBannerProps): ReactNode {
  const { Icon, label } = STATES[state];
  return (
    <section className={classes.banner} data-state={state} aria-label="Verdict">
      <Icon size={28} stroke={1.7} aria-hidden />
      <div className={classes.words} role="status">
        <h2>{label}</h2>
        <Visible text={summary} />
      </div>
      <div className={classes.origin}>
        <Text size="sm" fw={600}>
          {origin}
        </Text>
        <Text size="xs" c="dimmed">
          {children}
        </Text>
      </div>
    </section>
  );
}
