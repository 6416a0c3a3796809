import { concat, findingsAt, LIMITS } from '@coldseal/format';
import { filler } from '@coldseal/vectors';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { logLine, logText } from '../../../e2e/support/logs.js';
import { seal, verify } from './support.js';

const linesOf = (text) => text.split(/(?<=\n)/);
const epochsIn = (findings) =>
  findings.flatMap(({ epoch, epochs }) => Array.from({ length: epochs }, (_, i) => epoch + i));

async function findingsAfter(archive, edit, options) {
  const lines = linesOf(archive.data);
  edit(lines);
  return (await verify({ ...archive, data: lines.join('') }, options)).findings;
}

describe('in a log of 20 epochs', async () => {
  const archive = await seal(logText(20 * 256));

  test('edits condemn exactly the epochs that they touch', async () => {
    const edit = fc
      .record({ at: fc.integer({ min: 1, max: 200 }), removed: fc.nat(50), added: fc.nat(600) })
      .filter(({ removed, added }) => removed + added > 0);
    const script = fc.uniqueArray(fc.tuple(fc.nat(19), edit), {
      minLength: 1,
      maxLength: 8,
      selector: ([epoch]) => epoch,
    });
    const property = fc.asyncProperty(script, async (edits) => {
      const findings = await findingsAfter(archive, (lines) => {
        for (const [epoch, { at, removed, added }] of edits.toSorted(([a], [b]) => b - a)) {
          lines.splice(epoch * 256 + at, removed, logText(added, 900_000 + epoch * 1000));
        }
      });
      expect(epochsIn(findings)).toEqual(edits.map(([epoch]) => epoch).sort((a, b) => a - b));
    });
    await fc.assert(property, { numRuns: 60 });
  });

  test('entries count as signed, and lines as they are now', async () => {
    const findings = await findingsAfter(archive, (lines) => {
      lines[3000] = 'changed\n';
      lines.splice(309, 5);
    });
    expect(findings).toMatchObject([
      {
        kind: 'unproven',
        entry: 257,
        count: 256,
        line: 257,
        epoch: 1,
        umbrella: 0,
        message: expect.stringContaining('5 fewer'),
      },
      { kind: 'unproven', entry: 2817, count: 256, line: 2812, epoch: 11 },
    ]);
  });

  test.each([
    [
      'whole epochs removed',
      (lines) => lines.splice(512, 768),
      { kind: 'removed', entry: 513, count: 768, line: 513, epoch: 2, epochs: 3 },
    ],
    [
      'the start removed',
      (lines) => lines.splice(0, 300),
      { kind: 'unproven', entry: 1, epoch: 0, epochs: 2 },
    ],
    ['the end removed', (lines) => lines.splice(4608), { kind: 'removed', entry: 4609, count: 512 }],
    ['everything removed', (lines) => lines.splice(0), { kind: 'removed', entry: 1, count: 5120 }],
    [
      'lines put before the first',
      (lines) => lines.unshift('a\n', 'b\n'),
      { kind: 'inserted', entry: 1, count: 2, line: 1, epochs: 0 },
    ],
    [
      'a line put between epochs',
      (lines) => lines.splice(256, 0, 'a\n'),
      { kind: 'inserted', entry: 257, count: 1, line: 257, epochs: 0 },
    ],
    [
      'two lines joined across epochs',
      (lines) => lines.splice(255, 1, logLine(256).trim()),
      { kind: 'unproven', epoch: 0, epochs: 1 },
    ],
    [
      'a long insertion',
      (lines) => lines.splice(300, 0, logText(30_000, 1e6)),
      { kind: 'unproven', epoch: 1, epochs: 1 },
    ],
    [
      'a pasted copy of later lines',
      (lines) => lines.splice(100, 0, ...lines.slice(700, 4000)),
      { kind: 'unproven', epoch: 0, epochs: 1 },
    ],
    ['a tail', (lines) => lines.push('a\n', 'b'), { kind: 'unsealed', entry: 5121, count: 2, line: 5121 }],
  ])('%s is one finding', async (_, edit, finding) => {
    expect(await findingsAfter(archive, edit)).toMatchObject([finding]);
  });

  test('each epoch is placed where its bytes now lie', async () => {
    const lines = linesOf(archive.data).toSpliced(300, 3);
    const data = lines.join('');
    let places = [];
    await verify({ ...archive, data }, { onUmbrella: (_, placesOf) => (places = placesOf()) });
    const { offset, length, line, entry } = places[5];
    expect([line, entry]).toEqual([1278, 1281]);
    expect(data.slice(offset, offset + length)).toBe(logText(256, 1281));
  });
});

describe('among identical lines', () => {
  const sparse = Array.from({ length: 30 * 256 }, (_, i) =>
    i % 1000 === 700 ? logLine(i) : 'heartbeat ok\n',
  ).join('');

  test.each([
    ['removed', (lines) => lines.splice(1100, 2)],
    ['added', (lines) => lines.splice(1100, 0, 'heartbeat ok\n')],
    ['changed', (lines) => lines.splice(1100, 1, 'heartbeat no\n')],
    ['replaced by a longer one', (lines) => lines.splice(1100, 1, logLine(5))],
  ])('a line %s condemns at most one epoch', async (_, edit) => {
    for (const text of [sparse, 'heartbeat ok\n'.repeat(30 * 256 + 9).concat('last\n')]) {
      const findings = await findingsAfter(await seal(text), edit);
      expect(findings).toHaveLength(1);
      expect(findings[0].epochs).toBeLessThanOrEqual(1);
    }
  });
});

test('a long removal from a log that repeats itself is one finding', async () => {
  const findings = await findingsAfter(await seal(logText(1000).repeat(30)), (lines) =>
    lines.splice(3000, 5500),
  );
  expect(findings).toHaveLength(1);
  expect(findings[0].count).toBeLessThanOrEqual(5500 + 2 * 256);
});

test('removals from records that are nearly all alike condemn only their epochs', async () => {
  const records = Array.from({ length: 256 * 100 }, (_, i) =>
    i % 256 === 250 ? filler(String(i), 24) : new Uint8Array(24),
  );
  const archive = await seal(concat(records), { layout: { framing: 'fixed', recordSize: 24 } });
  const edited = [3, 10, 20, 30, 40, 50, 60, 70];
  const data = concat(records.filter((_, i) => !(i % 256 === 250 && edited.includes(i >> 8))));
  expect(epochsIn((await verify({ ...archive, data })).findings)).toEqual(edited);
});

test('at umbrella precision, a removal spares the other umbrellas', async () => {
  const text = Array.from({ length: 3.5 * 65_536 }, (_, i) => `${i}\n`).join('');
  const findings = await findingsAfter(
    await seal(text, { precision: 'umbrella', capacity: 1024 }),
    (lines) => {
      lines.splice(200_000, 0, 'x\n');
      lines.splice(70_000, 3);
    },
  );
  expect(findings).toMatchObject([
    { umbrella: 1, epoch: 256, epochs: 256, entry: 65_537, count: 65_536 },
    { umbrella: 3, epoch: 768, epochs: 128 },
  ]);
});

test('a byte lost from binary records spares the later epochs', async () => {
  const data = filler('records', 32 * 256 * 8);
  const archive = await seal(data, { layout: { framing: 'fixed', recordSize: 32 } });
  const { findings } = await verify({
    ...archive,
    data: concat([data.subarray(0, 20_000), data.subarray(20_001)]),
  });
  expect(findings).toMatchObject([{ epoch: 2, epochs: 1, offset: 16_384, length: 8191, line: undefined }]);
});

test('past the limit on findings, no damaged epoch looks intact', async () => {
  const epochs = 2 * LIMITS.findings + 100;
  const data = filler('many', 256 * epochs);
  const archive = await seal(data, { layout: { framing: 'fixed', recordSize: 1 }, capacity: epochs + 1 });
  const { findings } = await verify({
    ...archive,
    data: data.map((byte, at) => (at % 512 === 9 ? ~byte : byte)),
  });
  expect(findings).toHaveLength(LIMITS.findings);
  const spared = Array.from({ length: epochs }, (_, epoch) => epoch).filter(
    (epoch) => findingsAt(findings, epoch).length === 0,
  );
  expect(spared.filter((epoch) => epoch % 2 === 0)).toEqual([]);
  expect(spared).toContain(1);
});
