import type { Notice } from '@coldseal/format';
import type { ReactNode } from 'react';
import { Panel } from '../parts/Panel';
import { Visible } from '../parts/Visible';
import classes from './verdict.module.css';

export function Notices({ notices }: { notices: Notice[] }): ReactNode {
  if (notices.length === 0) return null;
  const messages = new Set(notices.map(({ message }) => message));
  return (
    <Panel title="Notices" aside="They change no verdict" flush>
      <ul className={classes.list}>
        {Array.from(messages, (message) => (
          <li key={message} className={classes.notice}>
            <Visible text={message} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}
