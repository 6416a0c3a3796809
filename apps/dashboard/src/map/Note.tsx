import type { ReactNode } from 'react';
import type { State } from '../verdict/states';
import classes from './map.module.css';

export function Note({ state, children }: { state: State; children: ReactNode }): ReactNode {
  return (
    <p className={classes.note} data-state={state}>
      {children}
    </p>
  );
}
