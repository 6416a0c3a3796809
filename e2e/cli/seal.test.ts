import {
  appendFileSync,
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { tryLock, using } from '@coldseal/engine/node';
import { PROOF_END_BYTES } from '@coldseal/format';
import { referenceVerdict } from '@coldseal/vectors';
import { describe, expect } from 'vitest';
import { editLines, logText } from '../support/logs.js';
import { AWKWARD_FILES, expectRefusal, test } from './support.js';

const SEAL = ['seal', '--key', 'k.key'];

test('keygen prints only the key id, keeps the key private, and never overwrites', async ({ w }) => {
  expect(w.keyId).toMatch(/^[0-9a-f]{64}$/);
  const key = readFileSync(w.path('k.key'));
  expect(statSync(w.path('k.key')).mode & 0o777).toBe(0o600);
  expectRefusal(await w.run('keygen', '--out', 'k', '--epochs', '4'), 'never overwritten');
  expect(readFileSync(w.path('k.key'))).toEqual(key);
});

test('any bytes can be sealed, and are left as they were', async ({ w }) => {
  for (const [name, bytes] of Object.entries(AWKWARD_FILES)) w.write(name, bytes);
  await w.ok(...SEAL, ...Object.keys(AWKWARD_FILES));
  const entries = [];
  for (const [name, bytes] of Object.entries(AWKWARD_FILES)) {
    expect(readFileSync(w.path(name)).equals(bytes)).toBe(true);
    const report = await w.verify(name, '--backend', 'wasm');
    expect(report, name).toMatchObject({
      code: 0,
      verdict: 'intact',
      file: name,
      keyId: w.keyId,
      findings: [],
    });
    entries.push(report.entries);
  }
  expect(entries).toEqual([4, 3, 2, 3, 3, 0]);
});

test('a grown file is incomplete until it is sealed again, even from the middle of a line', async ({ w }) => {
  w.write('a.log', 'one\ntw');
  chmodSync(w.path('a.log'), 0o600);
  await w.ok(...SEAL, '--precision', 'umbrella', 'a.log');
  appendFileSync(w.path('a.log'), 'o\nthree\n');
  expect(await w.verify('a.log')).toMatchObject({
    code: 3,
    verdict: 'incomplete',
    findings: [{ kind: 'unsealed', line: 2 }],
  });
  expectRefusal(await w.run(...SEAL, '--precision', 'epoch', 'a.log'), 'cannot change');
  expect(await w.ok(...SEAL, 'a.log')).toContain('2 more entries');
  expect(await w.ok(...SEAL, 'a.log')).toContain('already sealed');
  expect(await w.verify('a.log')).toMatchObject({ code: 0, entries: 4, precision: 'umbrella' });
  expect(statSync(w.path('a.log.proof')).mode & 0o777).toBe(0o600);
});

test('a proof is never replaced: not after an edit, nor when the key has moved on', async ({ w }) => {
  for (const name of ['a.log', 'b.log', 'c.log']) w.write(name, logText(300));
  await w.ok(...SEAL, 'a.log', 'b.log');
  const proofs = () => ['a', 'b'].map((name) => readFileSync(w.path(`${name}.log.proof`)));
  const before = proofs();
  appendFileSync(w.path('a.log'), 'more\n');
  editLines(w.path('b.log'), (lines) => lines.splice(5, 1));
  const result = await w.run(...SEAL, 'a.log', 'b.log', 'c.log');
  expectRefusal(result, 'need a key each');
  expectRefusal(result, 'b.log no longer matches its proof');
  expect(proofs()).toEqual(before);
  expect((await w.verify('c.log')).code).toBe(0);
});

test('binary entries are fixed-size or length-prefixed', async ({ w }) => {
  w.write('r.bin', Buffer.alloc(3000, 10));
  expectRefusal(await w.run(...SEAL, '--record-size', '32', 'r.bin'), '24 bytes would be left over');
  await w.ok(...SEAL, '--record-size', '10', 'r.bin');
  expect(await w.verify('r.bin')).toMatchObject({ code: 0, entries: 300 });
  w.write('p.bin', Buffer.from([0, 0, 0, 2, 10, 10, 0, 0, 0, 0, 0, 0, 0, 9, 1]));
  expect((await w.run(...SEAL, '--length-prefixed', 'p.bin')).code).toBe(3);
  expect(await w.verify('p.bin')).toMatchObject({
    code: 3,
    entries: 2,
    findings: [{ kind: 'unsealed', length: 5 }],
  });
});

test('a key that runs out hands over, and the first key id stays enough', async ({ w }) => {
  w.write('a.log', logText(200 * 256));
  w.write('b.log', logText(5));
  await w.ok(...SEAL, 'a.log');
  // A lost public file is derived again.
  rmSync(w.path('k.successor.pub'));
  await w.ok(...SEAL, 'b.log');
  const { code, notices } = await w.verify('a.log');
  expect([code, notices.map(({ kind }) => kind)]).toEqual([0, ['hand-over', 'hand-over']]);
  expect(await w.ok('verify', '--trust', 'k.pub', 'b.log')).toContain('b.log: intact');
  expect(referenceVerdict(w.keyId, readFileSync(w.path('b.log.proof')), readFileSync(w.path('b.log')))).toBe(
    'intact',
  );
});

test('a second signer is locked out, also through a link or a copy', async ({ w }) => {
  w.write('a.log', 'a\n');
  symlinkSync('k.key', w.path('link.key'));
  await using(tryLock(w.path('k.key.lock')), async () => {
    expectRefusal(await w.run('seal', '--key', 'link.key', 'a.log'), 'another signer');
  });
  mkdirSync(w.path('state'));
  await using(tryLock(w.path('state', `${w.keyId}.mark.lock`)), async () => {
    expectRefusal(await w.run(...SEAL, 'a.log'), 'A copy of this key');
  });
  await w.ok('seal', '--key', 'link.key', 'a.log');
  expect(readFileSync(w.path('k.key'))).toEqual(readFileSync(w.path('link.key')));
});

describe('a key restored from a backup signs nothing', () => {
  async function restore(w) {
    copyFileSync(w.path('k.key'), w.path('backup'));
    w.write('a.log', 'a\n');
    await w.ok(...SEAL, 'a.log');
    renameSync(w.path('backup'), w.path('k.key'));
    w.write('b.log', 'b\n');
  }

  test('when the high-water mark is ahead', async ({ w }) => {
    await restore(w);
    rmSync(w.path('a.log.proof'));
    expectRefusal(await w.run(...SEAL, 'b.log'), 'high-water mark');
    expect(readdirSync(w.folder).filter((name) => name.startsWith('b.log'))).toEqual(['b.log']);
  });

  test('when any proof beside the file is ahead', async ({ w }) => {
    await restore(w);
    rmSync(w.path('state'), { recursive: true });
    expectRefusal(await w.run(...SEAL, 'b.log'), 'a.log.proof is ahead of the key');
    rmSync(w.path('a.log.proof'));
    expectRefusal(await w.run(...SEAL, 'b.log'), 'high-water mark');
  });
});

test('a damaged public file is named, and nothing is signed with it', async ({ w }) => {
  const publicFile = readFileSync(w.path('k.pub'));
  w.write('k.pub', publicFile.with(-1, publicFile.at(-1) ^ 1));
  w.write('a.log', 'a\n');
  expectRefusal(await w.run(...SEAL, 'a.log'), `Delete ${w.path('k.pub')}`);
  expect(readdirSync(w.folder).filter((name) => name.startsWith('a.log'))).toEqual(['a.log']);
  rmSync(w.path('k.pub'));
  await w.ok(...SEAL, 'a.log');
  expect(readFileSync(w.path('k.pub')).equals(publicFile)).toBe(true);
  expect((await w.verify('a.log')).range.firstEpoch).toBe(0);
});

test('an interrupted seal is finished before the key turns to another file', async ({ w }) => {
  w.write('a.log', logText(100 * 256));
  w.write('b.log', 'b\n');
  // After the commit of the hand-over, and before the last one.
  expect(await w.crash(14, ...SEAL, 'a.log')).toBe(true);
  expect(existsSync(w.path('k.successor.pub'))).toBe(true);
  expect(existsSync(w.path('a.log.proof'))).toBe(false);
  await w.ok(...SEAL, 'b.log');
  expect(await w.verify('a.log')).toMatchObject({ code: 0, entries: 100 * 256 });
});

test('killed at any write, a seal finishes later and signs no epoch twice', async ({ w }) => {
  const draftOf = (name) =>
    readdirSync(w.folder).find((file) => file.startsWith(name) && file.endsWith('.part'));
  let restarts = 0;
  for (let step = 1; ; step++) {
    const [key, log] = [`k${step}`, `${step}.log`];
    const keyId = await w.ok('keygen', '--out', key, '--epochs', '3');
    w.write(log, logText(700));
    if (!(await w.crash(step, 'seal', '--key', `${key}.key`, log))) break;
    const escaped = draftOf(log) ? readFileSync(w.path(draftOf(log))) : Buffer.alloc(0);
    // Signing the same epochs again would now give other signatures, since the clock is signed too.
    appendFileSync(w.path(log), 'later\n');
    await w.ok('seal', '--key', `${key}.key`, log);

    const proof = readFileSync(w.path(`${log}.proof`));
    const kept = Math.max(0, escaped.length - PROOF_END_BYTES);
    expect(proof.subarray(0, kept).equals(escaped.subarray(0, kept)), `step ${step}`).toBe(true);
    const report = JSON.parse(await w.ok('verify', '--trust', keyId, '--json', log));
    expect(report.entries).toBe(701);
    expect(readdirSync(w.folder).filter((name) => /\.part|draft/.test(name))).toEqual([]);
    restarts += report.notices.filter(({ kind }) => kind === 'restart').length;
  }
  expect(restarts).toBeGreaterThan(10);
});
