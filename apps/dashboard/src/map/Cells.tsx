import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { STATES, type State } from '../verdict/states';
import classes from './cells.module.css';

export interface Cell {
  key: string;
  state: State;
  /** It stands for something that no umbrella holds. */
  absent?: boolean;
  /** Such as "Epoch 3". */
  name: string;
  detail: string;
  selected: boolean;
  onPick(): void;
}

/** Up to this many cells have room for words. */
const MOST_TILES = 12;
const MOST_LARGE = 96;

function Mark({ state }: { state: State }): ReactNode {
  const { Icon } = STATES[state];
  return <Icon size={13} stroke={2.4} aria-hidden />;
}

function stepOf(key: string, grid: HTMLElement): number | undefined {
  const row = getComputedStyle(grid).gridTemplateColumns.split(' ').length;
  const all = grid.children.length;
  const steps: Record<string, number> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -row,
    ArrowDown: row,
    Home: -all,
    End: all,
  };
  return steps[key];
}

/** One stop for the Tab key. The arrow keys move inside it. */
export function Cells({ label, cells }: { label: string; cells: Cell[] }): ReactNode {
  const [focused, setFocused] = useState<number>();
  const stop = Math.max(0, focused ?? cells.findIndex(({ selected }) => selected));
  const tiles = cells.length <= MOST_TILES;
  const size = tiles ? 'tile' : cells.length <= MOST_LARGE ? 'large' : 'small';

  function move(event: KeyboardEvent<HTMLElement>): void {
    const step = stepOf(event.key, event.currentTarget);
    if (step === undefined || event.altKey) return;
    event.preventDefault();
    const buttons = event.currentTarget.querySelectorAll('button');
    buttons[Math.min(Math.max(stop + step, 0), buttons.length - 1)].focus();
  }

  return (
    <>
      <div
        role="toolbar"
        aria-label={label}
        className={classes.cells}
        data-size={size}
        onKeyDown={move}
        onBlur={() => setFocused(undefined)}
      >
        {cells.map(({ key, state, absent, name, detail, selected, onPick }, index) => (
          <button
            key={key}
            type="button"
            className={classes.cell}
            data-state={state}
            data-absent={absent}
            aria-label={`${name}: ${STATES[state].label}`}
            aria-pressed={selected}
            title={`${name}: ${STATES[state].label}\n${detail}`}
            tabIndex={index === stop ? 0 : -1}
            onFocus={() => setFocused(index)}
            onClick={onPick}
          >
            {(tiles || state !== 'intact') && <Mark state={state} />}
            {tiles && (
              <>
                <b>{name}</b>
                <small>{detail}</small>
              </>
            )}
          </button>
        ))}
      </div>
      {!tiles && <Legend cells={cells} />}
    </>
  );
}

function Legend({ cells }: { cells: Cell[] }): ReactNode {
  const entries = new Map<string, Pick<Cell, 'state' | 'absent'>>();
  for (const { state, absent } of cells)
    entries.set(absent ? 'In no umbrella' : STATES[state].label, { state, absent });
  return (
    <ul className={classes.legend} aria-hidden>
      {Array.from(entries, ([label, { state, absent }]) => (
        <li key={label}>
          <span className={classes.cell} data-state={state} data-absent={absent}>
            {state !== 'intact' && <Mark state={state} />}
          </span>
          {label}
        </li>
      ))}
    </ul>
  );
}
