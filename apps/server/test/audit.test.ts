import {
  appendFileSync,
  copyFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import * as reference from '@coldseal/vectors';
import Sqlite from 'libsql';
import { describe, expect, test } from 'vitest';
import { editLines } from '../../../e2e/support/logs.js';
import { enrolled, epochOf, folder, json, send, textOf } from './support.js';

const removeSegment = (file) => [file, `${file}.proof`].map((path) => rmSync(path));

function inCatalogue(statement) {
  const database = new Sqlite(join(folder, 'catalogue.sqlite'));
  database.exec(statement);
  database.close();
}

test('an edit turns the device red and sorts it first, and a restored file turns it back', async () => {
  const [clean, device] = [await enrolled(), await enrolled()];
  await clean.archive(0, 12);
  const [, file] = await device.archive(0, 4, 8, 12);
  const original = readFileSync(file);
  editLines(file, (lines) => lines.splice(2, 1));
  const finding = { kind: 'unproven', umbrella: 1, epoch: 5, entry: 11, line: 3 };
  expect(await device.audit()).toMatchObject({ verdict: 'tampered', entries: 24, findings: [finding] });
  expect((await json('GET', '/devices')).devices[0]).toMatchObject({ name: device.name, status: 'tampered' });
  expect((await json('GET', `${device.path}/umbrellas`)).umbrellas.map(({ status }) => status)).toEqual([
    'intact',
    'tampered',
    'intact',
  ]);

  const { segment, epochs, findings } = await json('GET', `${device.path}/epochs/6/umbrella`);
  expect(findings).toMatchObject([finding]);
  const { offset, length } = epochs[2];
  const part = await send('GET', `/segments/${segment.id}/data`, undefined, {
    range: `bytes=${offset}-${offset + length - 1}`,
  });
  expect([part.statusCode, part.body]).toEqual([206, textOf(6)]);

  writeFileSync(file, original);
  expect((await device.audit()).verdict).toBe('intact');
  expect(
    (await json('GET', `${device.path}/audits`)).audits.slice(0, 2).map(({ report }) => report.verdict),
  ).toEqual(['intact', 'tampered']);
});

test.each([
  ['a line is appended', ([, , last]) => appendFileSync(last, 'forged\n'), 'inserted'],
  ['a data file is deleted', ([, middle]) => rmSync(middle), 'removed'],
  [
    'the last line moves to the next segment',
    ([first, middle]) => editLines(first, (a) => editLines(middle, (b) => b.push(a.pop()))),
    'unproven',
  ],
])('when %s, the audit and the export agree', async (_, tamper, kind) => {
  const device = await enrolled();
  tamper(await device.archive(0, 4, 8, 12));
  for (const { verdict, findings } of [await device.audit(), await device.export()]) {
    expect([verdict, findings[0].kind]).toEqual(['tampered', kind]);
  }
});

test('neighbouring segments that are deleted are named as one range, and no export hides them', async () => {
  const device = await enrolled();
  (await device.archive(0, 4, 8, 12)).slice(1).forEach(removeSegment);
  expect((await device.audit()).findings).toMatchObject([
    { kind: 'removed', epoch: 4, epochs: 8, entry: 9, count: 16 },
  ]);
  expect((await send('POST', `${device.path}/exports`)).json().message).toContain('missing from storage');
  expect((await device.export({ to: '8' })).verdict).toBe('intact');
});

test('a valid but shorter segment, or another one, in its place is tampering', async () => {
  const device = await enrolled();
  const [first, last] = await device.archive(0, 6, 12);
  const shorter = device.signed.slice(6, 11);
  writeFileSync(last, Buffer.concat(shorter.map(({ data }) => data)));
  writeFileSync(
    `${last}.proof`,
    reference.encodeProof(reference.proofOf(device.key, [reference.umbrellaOf(device.key, shorter)])),
  );
  expect(await device.audit()).toMatchObject({
    verdict: 'tampered',
    findings: [{ kind: 'catalogue', epoch: 6 }],
  });
  for (const extension of ['', '.proof']) copyFileSync(first + extension, last + extension);
  expect((await device.audit({ from: '15', to: '16' })).verdict).toBe('tampered');
  expect((await send('POST', `${device.path}/exports`)).statusCode).toBe(503);
});

test('a deleted or edited catalogue row is reported', async () => {
  const device = await enrolled();
  await device.archive(0, 6, 12);
  const row = (epoch) => `firstEpoch = ${epoch} and path like '%/${device.name}/%'`;
  inCatalogue(`delete from segments where ${row(6)}`);
  expect(await device.audit()).toMatchObject({
    verdict: 'tampered',
    findings: [{ kind: 'catalogue', epoch: 6, epochs: 6 }],
  });
  expect((await send('POST', `${device.path}/exports`)).statusCode).toBe(503);
  inCatalogue(`update segments set facts = replace(facts, 'a.log', 'b.log') where ${row(0)}`);
  expect((await device.audit()).findings).toMatchObject([
    { kind: 'catalogue', epoch: 0 },
    { kind: 'catalogue' },
  ]);
});

test('storage that cannot be read is never tampering, and never hides tampering that was seen', async () => {
  const device = await enrolled();
  const [file] = await device.archive(0, 12);
  renameSync(file, `${file}.away`);
  mkdirSync(file);
  expect(await device.audit()).toMatchObject({ verdict: 'cannot-check', findings: [{ kind: 'unreadable' }] });
  rmdirSync(file);
  renameSync(join(folder, 'archive'), join(folder, 'unmounted'));
  expect((await device.audit()).verdict).toBe('cannot-check');
  renameSync(join(folder, 'unmounted'), join(folder, 'archive'));
  expect((await device.audit()).verdict).toBe('tampered');
  writeFileSync(`${file}.proof`, '');
  expect((await device.audit()).findings.map(({ kind }) => kind)).toEqual(['removed', 'unreadable']);
});

test('audits and exports during ingest are clean up to the entry that they state', async () => {
  const device = await enrolled(40);
  await device.upload(device.signed.slice(0, 1));
  const reports = [];
  for (const epoch of device.signed.slice(1)) {
    await device.upload([epoch]);
    if (epoch.header.epoch % 8 === 0) reports.push(device.audit(), device.export());
  }
  for (const { verdict, entries, range } of await Promise.all(reports))
    expect([verdict, entries]).toEqual(['intact', range.lastEntry]);
});

test('relabelling epochs in a stored proof does not take them out of a narrowed audit or export', async () => {
  const device = await enrolled(12, (number) =>
    epochOf(number, { source: number === 4 ? 'b.log' : 'a.log' }),
  );
  const [file] = await device.archive(0, 12);
  const relabelled = device.signed.map((epoch, i) =>
    i > 8 ? { ...epoch, header: { ...epoch.header, source: 'b.log' } } : epoch,
  );
  const proof = reference.proofOf(device.key, [reference.umbrellaOf(device.key, relabelled)], {
    device: device.name,
  });
  writeFileSync(`${file}.proof`, reference.encodeProof(proof));
  expect(await device.audit({ source: 'a.log' })).toMatchObject({
    verdict: 'tampered',
    findings: [{ kind: 'unproven', epochs: 12 }],
  });
  expect((await send('POST', `${device.path}/exports`, { source: 'a.log' })).json().message).toContain(
    'is damaged',
  );
});

describe('narrowing', async () => {
  const sourceOf = (number) => (number % 3 === 1 ? 'b.log' : 'a.log');
  const device = await enrolled(12, (number) => epochOf(number, { source: sourceOf(number) }));
  const [, file] = await device.archive(0, 5, 12);
  // In epoch 7, of b.log. Every later epoch of the segment moves.
  editLines(file, (lines) => lines.splice(5, 0, 'an inserted line\n'));

  test.each([
    [{ to: '14' }, [0, 1, 2, 3, 4, 5, 6]],
    [{ from: '18' }, [8, 9, 10, 11]],
    [{ from: '4', to: '5' }, [1, 2]],
    [{ source: 'a.log' }, [0, 2, 3, 5, 6, 8, 9, 11]],
    [{ source: 'b.log', to: '2027-01-01T04:00Z' }, [1, 4]],
    [{ from: '2027-01-01 12:00+02', to: '2027-01-01' }, [10, 11]],
  ])('%o leaves the damage out', async (selection, numbers) => {
    const text = numbers.map((number) => textOf(number, sourceOf(number))).join('');
    const expected = {
      verdict: 'intact',
      entries: 2 * numbers.length,
      range: { firstEpoch: numbers[0], lastEpoch: numbers.at(-1) },
    };
    expect(await device.export(selection)).toMatchObject({ ...expected, text });
    expect(await device.audit(selection)).toMatchObject(expected);
  });

  test.each([{ source: 'b.log' }, { from: '15', to: '15' }])('%o takes it in', async (selection) => {
    for (const report of [await device.export(selection), await device.audit(selection)]) {
      expect(report).toMatchObject({ verdict: 'tampered', findings: [{ epoch: 7 }] });
    }
  });

  test.each([{ from: '25' }, { from: '6', to: '5' }, { to: '2026-12-31' }, { source: 'c.log' }])(
    '%o checks nothing',
    async (selection) => {
      expect(await device.audit(selection)).toMatchObject({
        verdict: 'cannot-check',
        error: 'nothing-to-check',
      });
      expect((await send('POST', `${device.path}/exports`, selection)).statusCode).toBe(404);
    },
  );

  test.each(['2027-02-30', '1/2/2027', 'yesterday', '-1'])('%s is no bound', async (from) => {
    expect((await send('POST', `${device.path}/audits`, { from })).json().message).toContain(`not "${from}"`);
  });

  test('a download can be resumed at any byte', async () => {
    const { dataUrl, bytes } = await json('POST', `${device.path}/exports`, { source: 'a.log' });
    const whole = (await send('GET', dataUrl)).body;
    expect(whole).toHaveLength(bytes);
    for (const start of [0, 1, 80, bytes - 1]) {
      expect((await send('GET', dataUrl, undefined, { range: `bytes=${start}-` })).body).toBe(
        whole.slice(start),
      );
    }
    expect((await send('GET', dataUrl, undefined, { range: `bytes=${bytes}-` })).statusCode).toBe(416);
  });
});
