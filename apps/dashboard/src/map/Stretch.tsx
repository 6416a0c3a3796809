import { counted, KIB, type Layout, numeral } from '@coldseal/format';
import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useId } from 'react';
import { Loaded } from '../parts/Loaded';
import { sizeOf } from '../parts/units';
import { Visible } from '../parts/Visible';
import type { State } from '../verdict/states';
import classes from './map.module.css';
import { rowsOf } from './rows';
import type { OpenUmbrella } from './source';

const MOST_BYTES = 256 * KIB;

interface StretchProps {
  label: string;
  open: OpenUmbrella;
  place: { offset?: number; length?: number; line?: number };
  layout: Layout;
  state: State;
}

/** Bytes of the file as it is now: lines as inert text, anything else as hex. */
export function Stretch({ label, open, place, layout, state }: StretchProps): ReactNode {
  const { offset = 0, length = 0, line } = place;
  const query = useQuery({
    queryKey: ['stretch', useId(), offset, length],
    queryFn: async () => rowsOf(await open.read(offset, Math.min(length, MOST_BYTES)), layout),
    // Bytes read later might not be the ones that were checked.
    staleTime: 'static',
  });
  const byLine = layout.framing === 'lines' && line !== undefined;
  return (
    <Loaded query={query} what="the entries" height={160}>
      {(rows) => {
        const end = rows.at(-1)?.end ?? 0;
        return (
          <>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
            <ol className={classes.rows} data-state={state} aria-label={label} tabIndex={0}>
              {rows.map(({ start, text, omitted }, index) => (
                <li key={start}>
                  <span className={classes.number}>{byLine ? line + index : offset + start}</span>
                  <span className={classes.text}>
                    <Visible text={text} />
                    {omitted > 0 && <i> … and {counted(omitted, 'more byte')}</i>}
                  </span>
                </li>
              ))}
            </ol>
            <Text size="xs" c="dimmed">
              {byLine ? 'Line numbers' : 'Byte offsets'} are those of <Visible text={open.file} /> as it is
              now.
              {end < length &&
                ` The other ${sizeOf(length - end)}, from byte ${numeral(offset + end)} on, are not shown.`}
            </Text>
          </>
        );
      }}
    </Loaded>
  );
}
