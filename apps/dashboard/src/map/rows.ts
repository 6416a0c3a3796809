import { type Layout, toHex } from '@coldseal/format';

export interface Row {
  /** From the start of the bytes given. */
  start: number;
  end: number;
  text: string;
  /** How many of its bytes `text` leaves out. */
  omitted: number;
}

const MOST_ROWS = 1024;
const MOST_TEXT_BYTES = 2048;
const MOST_HEX_BYTES = 256;
const NEWLINE = 0x0a;
const PREFIX_BYTES = 4;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Damaged bytes need not follow their framing, so whatever is left over becomes the last row. */
function lengthOfFirst(bytes: Uint8Array, { framing, recordSize }: Layout): number {
  if (framing === 'lines') return bytes.indexOf(NEWLINE) + 1 || bytes.length;
  if (framing === 'fixed') return recordSize || bytes.length;
  if (bytes.length < PREFIX_BYTES) return bytes.length;
  return PREFIX_BYTES + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0);
}

function shown(entry: Uint8Array, { framing }: Layout): Pick<Row, 'text' | 'omitted'> {
  const isText = framing === 'lines';
  const body = isText && entry.at(-1) === NEWLINE ? entry.subarray(0, -1) : entry;
  const front = body.subarray(0, isText ? MOST_TEXT_BYTES : MOST_HEX_BYTES);
  const text = isText ? decoder.decode(front) : toHex(front).replace(/..(?!$)/g, '$& ');
  return { text, omitted: body.length - front.length };
}

export function rowsOf(bytes: Uint8Array, layout: Layout): Row[] {
  const rows: Row[] = [];
  for (let start = 0; start < bytes.length && rows.length < MOST_ROWS; ) {
    const rest = bytes.subarray(start);
    const entry = rest.subarray(0, lengthOfFirst(rest, layout));
    rows.push({ start, end: start + entry.length, ...shown(entry, layout) });
    start += entry.length;
  }
  return rows;
}
