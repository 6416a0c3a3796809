import type { ReactNode } from 'react';
import { STATES, type State } from './states';
import classes from './verdict.module.css';

export function StateBadge({ state, label }: { state: State; label?: string }): ReactNode {
  const { Icon, label: usual } = STATES[state];
  return (
    <span className={classes.badge} data-state={state}>
      <Icon size={14} aria-hidden />
      {label ?? usual}
    </span>
  );
}
