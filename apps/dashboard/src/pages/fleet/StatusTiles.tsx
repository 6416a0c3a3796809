import type { api } from '@coldseal/client';
import { numeral, VERDICTS, type Verdict } from '@coldseal/format';
import { UnstyledButton } from '@mantine/core';
import type { ReactNode } from 'react';
import { STATES } from '../../verdict/states';
import type { Filters } from './filters';
import classes from './fleet.module.css';

const MEANINGS: Record<Verdict, string> = {
  tampered: 'Signed entries were altered',
  'cannot-check': 'No verdict could be reached',
  incomplete: 'Authentic, but with gaps',
  intact: 'Proved by the signatures',
};

interface StatusTilesProps {
  statuses: api.Inventory['fleet']['statuses'];
  filters: Filters;
}

export function StatusTiles({ statuses, filters }: StatusTilesProps): ReactNode {
  return (
    <section className={classes.tiles} aria-label="Summary">
      {VERDICTS.map((status) => {
        const { Icon, label } = STATES[status];
        const devices = statuses.find((counts) => counts.status === status)?.devices ?? 0;
        const pressed = filters.status === status;
        return (
          <UnstyledButton
            key={status}
            className={classes.tile}
            data-state={devices > 0 ? status : 'empty'}
            aria-pressed={pressed}
            onClick={() => filters.change({ status: pressed ? undefined : status })}
          >
            <span className={classes.tileLabel}>
              <Icon size={16} aria-hidden /> {label}
            </span>
            <span className={classes.tileCount}>{numeral(devices)}</span>
            <span className={classes.tileMeaning}>{MEANINGS[status]}</span>
          </UnstyledButton>
        );
      })}
    </section>
  );
}
