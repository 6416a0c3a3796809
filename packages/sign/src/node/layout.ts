import { ColdsealError, type Layout, LINES } from '@coldseal/format';

function inWords({ framing, recordSize }: Layout): string {
  return { lines: 'lines', fixed: `${recordSize}-byte records`, prefixed: 'length-prefixed entries' }[
    framing
  ];
}

/** A file keeps the layout that it was first signed with. */
export function agreedLayout(path: string, signed: Layout | undefined, asked: Layout | undefined): Layout {
  if (signed && asked && inWords(signed) !== inWords(asked)) {
    throw new ColdsealError(
      'refused',
      `${path} was signed as ${inWords(signed)}, and cannot go on as ${inWords(asked)}.`,
    );
  }
  return signed ?? asked ?? LINES;
}
