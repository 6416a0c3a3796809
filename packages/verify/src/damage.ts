import {
  chunksOf,
  counted,
  type Finding,
  firstWithData,
  type Layout,
  LINES,
  numeral,
  spanned,
} from '@coldseal/format';
import { findingOf, RESTORE } from './findings.js';
import type { Matcher } from './match.js';
import { epochsOf, type Stretch, type Where, whereOf } from './span.js';

/** A place where the data and the proof disagree. */
export interface Damage {
  /** The bytes that match nothing. `end` is before `start` where neighbours have to share bytes. */
  start: number;
  end: number;
  line: number | undefined;
  /** The signed epochs that were not found, if any, and their length. */
  lost?: Where;
  signedLength: number;
  /** What failed first, and what matched on either side. */
  first?: Stretch;
  before?: Stretch;
  after?: Stretch;
}

interface Extent {
  newlines: number;
  /** Lines or records, a partial last one included. 0 where that cannot be told. */
  count: number;
  /** "3 lines", or "17 bytes". */
  words: string;
}

async function measure(
  { data, engine }: Matcher,
  { framing, recordSize }: Layout,
  start: number,
  end: number,
): Promise<Extent> {
  const bytes = counted(end - start, 'byte');
  if (framing === 'prefixed') return { newlines: 0, count: 0, words: bytes };
  if (framing === 'fixed') {
    const count = Math.ceil((end - start) / recordSize);
    return { newlines: 0, count, words: (end - start) % recordSize ? bytes : counted(count, 'record') };
  }
  let newlines = 0;
  let open = false;
  for await (const chunk of chunksOf(data, start, end)) {
    newlines += engine.kernel.countLines(chunk);
    open = chunk.at(-1) !== 0x0a;
  }
  const count = newlines + Number(open);
  return { newlines, count, words: counted(count, 'line') };
}

/** The point just after a stretch, as a finding about no epoch states it. */
function edgeAfter(stretch: Stretch): Where {
  const last = whereOf({ ...stretch, from: stretch.to - 1 });
  return { ...last, entry: last.entry + last.count, count: 0, epochs: 0 };
}

function lostFinding(damage: Damage, where: Where, found: Extent): Finding {
  if (damage.end === damage.start && damage.signedLength > 0)
    return findingOf('removed', where, `removed. ${RESTORE}`);
  const difference = found.count - where.count;
  const how =
    difference === 0 || found.count === 0
      ? 'at least one was changed or moved'
      : `there ${Math.abs(difference) === 1 ? 'is' : 'are'} now ${numeral(Math.abs(difference))} ${difference > 0 ? 'more' : 'fewer'}`;
  const lines =
    where.line !== undefined && found.count > 0 ? ` See ${spanned('line', where.line, found.count)}.` : '';
  return findingOf('unproven', where, `not as signed; ${how}.${lines} ${RESTORE}`);
}

/** Puts damage into words, and gives the line number after it. */
export async function explainDamage(
  matcher: Matcher,
  damage: Damage,
  sealedFile: boolean,
): Promise<{ finding: Finding; line: number | undefined }> {
  const { start, end, before, after } = damage;
  const neighbour = (damage.first ?? before) as Stretch;
  const layout = firstWithData(epochsOf(neighbour)) ?? epochsOf(neighbour)[0] ?? LINES;
  const offset = Math.min(start, end);
  const extent = await measure(matcher, layout, offset, Math.max(start, end));
  const lineBefore = layout.framing === 'lines' ? damage.line : undefined;
  const line = lineBefore && lineBefore + Math.sign(end - start) * extent.newlines;
  const bytes = { line: end < start ? line : lineBefore, offset, length: Math.max(0, end - start) };
  if (damage.lost) return { finding: lostFinding(damage, { ...damage.lost, ...bytes }, extent), line };

  const edge = before ? edgeAfter(before) : { ...whereOf(neighbour), epochs: 0 };
  const where = { ...edge, ...bytes, count: extent.count };
  const atLine = where.line === undefined ? `at byte ${numeral(offset)}` : `at line ${numeral(where.line)}`;
  const place = `${atLine} (umbrella ${edge.umbrella}, at the ${before ? 'end' : 'start'} of epoch ${numeral(edge.epoch)}, signed around ${edge.time})`;
  if (end < start) {
    const message = `Removed: ${extent.words} ${place}, or earlier among identical ones. ${RESTORE}`;
    return {
      finding: { kind: 'removed', ...where, entry: Math.max(1, edge.entry - extent.count), message },
      line,
    };
  }
  if (after || !sealedFile) {
    return {
      finding: {
        kind: 'inserted',
        ...where,
        message: `Inserted: ${extent.words} that nobody signed, ${place}. ${RESTORE}`,
      },
      line,
    };
  }
  const message = `Not sealed: ${extent.words} ${atLine}, after the last seal of ${edge.time}. If the log has simply grown, seal it again.`;
  return {
    finding: {
      kind: 'unsealed',
      ...bytes,
      entry: edge.entry,
      count: extent.count,
      epoch: edge.epoch + 1,
      epochs: 0,
      message,
    },
    line,
  };
}
