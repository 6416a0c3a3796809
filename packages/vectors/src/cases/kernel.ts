import assert from 'node:assert/strict';
import { filler, toHex } from '../bytes.js';
import {
  anchorOf,
  digestOf,
  FRAMINGS,
  type Framing,
  joinEntries,
  type Shape,
  shapeOf,
  splitEntries,
} from '../epoch.js';
import type { KernelCase, StoredKernelEpoch } from '../files.js';
import { entriesFromRecipe } from '../recipe.js';

/** A leaf hashes 17 bytes before its entry, so padding spills after 38 and a block fills at 47, mod 64. */
const BOUNDARY_LENGTHS = [1, 2, 32, 37, 38, 39, 46, 47, 48, 101, 102, 103, 110, 111, 112, 166, 167, 175, 176];
const COUNTS = [0, 1, 2, 3, 4, 5, 7, 11, 12, 13, 25, 255, 256, 257];

/** Takes a salt, so that no two epochs share a seed or data. */
type EpochMaker = (salt: string) => StoredKernelEpoch;

function generated(framing: Framing, count: number, lengths: number[], open = false): EpochMaker {
  return (salt) => {
    const recipe = { salt, count, lengths };
    const entries = entriesFromRecipe(recipe, framing, open);
    const seed = filler(`seed of ${salt}`, 16);
    return {
      ...shapeOf(framing, entries, framing === 'fixed' ? lengths[0] : 0),
      data: recipe,
      seed,
      digest: digestOf(seed, entries),
      anchor: anchorOf(joinEntries(framing, entries)),
    };
  };
}

function literal(latin1: string, count: number, changes: Partial<Shape> = {}): EpochMaker {
  return (salt) => {
    const data = Buffer.from(latin1, 'latin1');
    const shape: Shape = {
      framing: 'lines',
      recordSize: 0,
      count,
      byteLength: data.length,
      openLength: 0,
      ...changes,
    };
    const entries = splitEntries(shape, data);
    const seed = filler(`seed of ${salt}`, 16);
    return {
      ...shape,
      data: toHex(data),
      seed,
      digest: entries ? digestOf(seed, entries) : null,
      anchor: anchorOf(data),
    };
  };
}

function run(name: string, ...makers: EpochMaker[]): KernelCase<StoredKernelEpoch> {
  const epochs = makers.map((make, at) => make(`${name} ${at}`));
  assert.equal(
    epochs.some(({ digest }) => digest === null),
    name.startsWith('not framed'),
    name,
  );
  return { name, epochs };
}

function casesOf(framing: Framing): KernelCase<StoredKernelEpoch>[] {
  const varied = (lengths: number[]) => (framing === 'fixed' ? [39] : lengths);
  const ofCount = (count: number) => generated(framing, count, varied(BOUNDARY_LENGTHS));
  return [
    ...[...BOUNDARY_LENGTHS, 2048, 4096, 70_000].map((length) =>
      run(`${framing}, length ${length}`, generated(framing, 5, [length])),
    ),
    ...COUNTS.map((count) => run(`${framing}, count ${count}`, ofCount(count))),
    run(`${framing}, count 65535`, generated(framing, 65_535, varied([1, 38, 39, 7]))),
    run(`${framing}, mixed counts`, ...COUNTS.map(ofCount)),
  ];
}

export function kernelCases(): KernelCase<StoredKernelEpoch>[] {
  const prefixed = { framing: 'prefixed' } as const;
  const good = generated('lines', 3, [38, 39, 47]);
  const runLengths = Array.from({ length: 14 }, (_, at) => at + 1);
  return [
    ...FRAMINGS.flatMap(casesOf),
    ...runLengths.flatMap((length) => [
      run(
        `run of ${length}, equal counts`,
        ...Array.from({ length }, () => generated('lines', 12, [38, 103, 47])),
      ),
      run(
        `run of ${length}, mixed counts and framings`,
        ...Array.from({ length }, (_, at) =>
          generated(FRAMINGS[at % 3], COUNTS[(5 * at + length) % COUNTS.length], [BOUNDARY_LENGTHS[at]]),
        ),
      ),
    ]),
    run('long among short', generated('lines', 13, [1, 70_000, 38, 2048, 39, 4096])),
    run(
      'empty entries',
      generated('prefixed', 1, [0]),
      generated('prefixed', 13, [0]),
      generated('prefixed', 7, [0, 39, 0]),
    ),
    run(
      'open entries',
      ...[1, 38, 39, 47, 70_000].map((length, at) => generated('lines', at + 1, [length], true)),
    ),
    run('one open byte', literal('x', 1, { openLength: 1 })),
    run('CRLF and a lone CR', literal('one\r\n\r\ntwo\rthree\r\nfour\r', 4, { openLength: 5 })),
    run('NULs', literal('\0\n\0\0a\0\n\n', 3)),
    run('invalid UTF-8', literal('\xff\xfe\n\xc3\n\xed\xa0\x80\x8a\n', 3)),
    run(
      'newlines in records',
      literal('\n\n\n\n\n\n', 3, { framing: 'fixed', recordSize: 2 }),
      literal('\0\0\0\x02\n\n', 1, prefixed),
    ),
    run('not framed: too few lines', literal('a\nb\n', 3)),
    run('not framed: too many lines', literal('a\nb\nc\n', 2)),
    run('not framed: bytes after the last line', literal('a\nb\nc', 2)),
    run('not framed: open entry not declared', literal('a\nb', 2)),
    run('not framed: open entry ends with a newline', literal('a\nb\n', 2, { openLength: 2 })),
    run('not framed: open entry holds a newline', literal('a\nb\nc', 2, { openLength: 3 })),
    run('not framed: open entry starts inside a line', literal('a\nbc', 2, { openLength: 1 })),
    run('not framed: too few records', literal('abcd', 3, { framing: 'fixed', recordSize: 2 })),
    run('not framed: part of a record', literal('abcde', 2, { framing: 'fixed', recordSize: 2 })),
    run(
      'not framed: record sizes that wrap to the length',
      literal('ab', 2, { framing: 'fixed', recordSize: 2 ** 31 + 1 }),
    ),
    run('not framed: prefix past the end', literal('\0\0\0\x03ab', 1, prefixed)),
    run('not framed: prefix of 2^32 - 1', literal('\xff\xff\xff\xff\0\0\0\0', 2, prefixed)),
    run('not framed: part of a prefix', literal('\0\0\0\x01a\0\0', 2, prefixed)),
    run('not framed: too few prefixed entries', literal('\0\0\0\x04abcd', 2, prefixed)),
    run('not framed: too many prefixed entries', literal('\0\0\0\0\0\0\0\0', 1, prefixed)),
    run('not framed: one epoch among good ones', good, good, literal('a\nb\n', 3), good, good),
  ];
}
