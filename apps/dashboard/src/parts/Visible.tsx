import type { ReactNode } from 'react';
import classes from './parts.module.css';

/** Characters that show nothing, or that reorder their neighbours. A tab is left alone. */
const HIDDEN = /((?:(?!\t)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])+)/u;

function nameOf(character: string): string {
  if (character === '\r') return '\\r';
  if (character === '\n') return '\\n';
  const code = character.codePointAt(0) ?? 0;
  return code < 0x80 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u{${code.toString(16)}}`;
}

/** Text that someone else wrote, with its control and bidi characters spelled out. */
export function Visible({ text }: { text: string }): ReactNode {
  return (
    <span className={classes.visible}>
      {text.split(HIDDEN).map((piece, index) =>
        index % 2 === 0 ? (
          piece
        ) : (
          // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of a text have only their order
          <span key={index} className={classes.hidden}>
            {Array.from(piece, nameOf).join('')}
          </span>
        ),
      )}
    </span>
  );
}
