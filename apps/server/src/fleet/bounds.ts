import type { api } from '@coldseal/client';
import { ColdsealError } from '@coldseal/format';

/** Both ends are included. Entries count from 1. */
export interface Bounds {
  fromEntry: number;
  toEntry: number;
  fromClock: number;
  toClock: number;
}

const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(\.\d{1,3})?\d* ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** The first and the last millisecond that the text can mean: a date alone is the whole day. */
function periodOf(text: string): [first: number, last: number] | undefined {
  const [, date, minutes, seconds, fraction, zone = 'Z'] = TIME.exec(text) ?? [];
  const offset = zone
    .toUpperCase()
    .replace(/^([+-]\d\d):?(\d\d)?$/, (_, hours, rest = '00') => `${hours}:${rest}`);
  const first = Date.parse(`${date}T${minutes ?? '00:00'}${seconds ?? ':00'}${fraction ?? ''}${offset}`);
  // Date.parse takes 30 February for a day in March.
  if (Number.isNaN(first) || !new Date(date).toISOString().startsWith(date)) return undefined;
  return [first, first - 1 + (fraction ? 1 : seconds ? 1000 : minutes ? 60_000 : 86_400_000)];
}

function boundOf(side: 'from' | 'to', given: string): { entry?: number; clock?: number } {
  const text = given.trim();
  if (/^(\d{1,15}|\d{1,3}(,\d{3}){1,4})$/.test(text)) return { entry: Number(text.replaceAll(',', '')) };
  const period = periodOf(text);
  if (period) return { clock: period[side === 'from' ? 0 : 1] };
  throw new ColdsealError(
    'usage',
    `"${side}" is an entry number, or a time such as 2027-01-31 or 2027-01-31T09:30Z, not "${text}".`,
  );
}

export function boundsOf({ from, to }: api.Selection): Bounds {
  const lower = from === undefined ? {} : boundOf('from', from);
  const upper = to === undefined ? {} : boundOf('to', to);
  return {
    fromEntry: lower.entry ?? 0,
    toEntry: upper.entry ?? Number.POSITIVE_INFINITY,
    fromClock: lower.clock ?? Number.NEGATIVE_INFINITY,
    toClock: upper.clock ?? Number.POSITIVE_INFINITY,
  };
}

/** Whether any of `count` entries from `entry` on lies within the bounds. None counts as one. */
export function entriesMeet({ fromEntry, toEntry }: Bounds, entry: number, count: number): boolean {
  return fromEntry <= toEntry && entry <= toEntry && entry + Math.max(count, 1) > fromEntry;
}

export function clocksMeet({ fromClock, toClock }: Bounds, minClock: number, maxClock = minClock): boolean {
  return minClock <= toClock && maxClock >= fromClock;
}
