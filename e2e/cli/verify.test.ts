import { appendFileSync, copyFileSync, mkdirSync, readFileSync, renameSync, truncateSync } from 'node:fs';
import { expect } from 'vitest';
import { editLines, logText } from '../support/logs.js';
import { expectRefusal, test } from './support.js';

test('the exit code is the worst verdict, and --json has one line for each file', async ({ w }) => {
  const names = ['intact.log', 'grown.log', 'edited.log'];
  for (const name of names) w.write(name, logText(2000));
  await w.ok('seal', '--key', 'k.key', ...names);
  appendFileSync(w.path('grown.log'), 'more\n');
  editLines(w.path('edited.log'), (lines) => lines.splice(309, 5));
  const codeOf = async (...files) => (await w.run('verify', '--trust', 'k.pub', ...files)).code;
  expect(await codeOf('intact.log', 'intact.log.proof')).toBe(0);
  expect(await codeOf('grown.log', 'intact.log')).toBe(3);
  expect(await codeOf('grown.log', 'absent.log')).toBe(2);

  const { code, stdout } = await w.run(
    'verify',
    '--trust',
    w.keyId.toUpperCase(),
    '--json',
    ...names,
    'absent.log',
  );
  expect(code).toBe(1);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    {
      file: 'intact.log',
      verdict: 'intact',
      keyId: w.keyId,
      entries: 2000,
      findings: [],
      notices: [],
      endConfirmed: false,
    },
    { verdict: 'incomplete' },
    {
      verdict: 'tampered',
      findings: [
        {
          kind: 'unproven',
          entry: 257,
          count: 256,
          line: 257,
          message: expect.stringContaining('umbrella 0'),
        },
      ],
    },
    { verdict: 'cannot-check' },
  ]);
});

test('a proof that is missing, empty, cut, padded, foreign or newer names its cause', async ({ w }) => {
  w.write('a.log', logText(600));
  await w.ok('seal', '--key', 'k.key', 'a.log');
  const good = readFileSync(w.path('a.log.proof'));
  const verify = (file = 'a.log', trust = 'k.pub') => w.run('verify', '--trust', trust, file);
  for (const [proof, cause] of [
    ['', 'is empty'],
    [good.subarray(0, 12), 'cut short'],
    [good.subarray(0, -1), 'cut short'],
    [readFileSync(w.path('k.pub')), 'it is a Coldseal public key'],
    [logText(3), 'not a Coldseal proof'],
    [good.with(8, 9), 'format version 9'],
    [good.with(300, good[300] ^ 1), 'fails its checksum'],
  ]) {
    w.write('a.log.proof', proof);
    expectRefusal(await verify(), cause);
  }
  w.write('a.log.proof', good);
  expectRefusal(await verify('a.log', 'f'.repeat(64)), `another key: ${w.keyId}`);
  expectRefusal(await verify('a.log', 'k.key'), 'it is a Coldseal secret key');
  expectRefusal(await verify('a.log', 'abc'), '64 hexadecimal digits');
  expectRefusal(await verify('k.pub'), 'k.pub.proof is missing');
  mkdirSync(w.path('folder'));
  expectRefusal(await verify('folder'), 'it is a folder');
  truncateSync(w.path('a.log.proof'), 20 * 2 ** 30);
  expectRefusal(await verify(), 'extra bytes after its end');
});

test('a renamed file is intact, and its old name cannot drive the terminal', async ({ w }) => {
  const name = 'a\x1b[2J\u202e.log';
  w.write(name, 'a\n');
  await w.ok('seal', '--key', 'k.key', name);
  for (const extension of ['', '.proof']) renameSync(w.path(name + extension), w.path(`b.log${extension}`));
  expect(await w.ok('verify', '--trust', 'k.pub', 'b.log')).toContain(
    'sealed under the name "a\\u001b[2J\\u202e.log"',
  );
  expect((await w.verify('b.log')).notices).toEqual([
    { kind: 'renamed', message: expect.stringContaining(name) },
  ]);
});

test('a file large enough for threads gives the same findings on every back end', async ({ w }) => {
  await w.ok('keygen', '--out', 'large', '--epochs', '3000');
  w.write('a.log', logText(10_000).repeat(65));
  await w.ok('seal', '--key', 'large.key', 'a.log');
  editLines(w.path('a.log'), (lines) => [lines.splice(600_000, 0, 'new\n'), lines.splice(70_000, 2)]);
  for (const options of [
    ['--threads', '1'],
    ['--threads', '3', '--mode', 'U'],
    ['--backend', 'wasm', '--threads', '2'],
  ]) {
    const { stdout } = await w.run('verify', '--trust', 'large.pub', '--json', ...options, 'a.log');
    expect(JSON.parse(stdout).findings).toMatchObject([
      { umbrella: 1, epoch: 273, epochs: 1 },
      { umbrella: 9, epoch: 2343, epochs: 1, line: 599_807 },
    ]);
  }
});

test('bad usage exits with 2, and every command has help', async ({ w }) => {
  expectRefusal(await w.run(), 'Usage');
  expectRefusal(await w.run('verify', '--trust', 'k.pub'), 'missing required argument');
  expectRefusal(await w.run('keygen', '--out', 'x', '--epochs', '1e3'), 'whole number');
  expectRefusal(await w.run('keygen', '--out', 'x', '--scheme', 'other'), 'poslo-c');
  expectRefusal(await w.run('keygen', '--out', 'absent/x'), 'does not exist');
  expectRefusal(await w.run('seal', '--key', 'k.pub', 'k.pub'), 'not a Coldseal secret key');
  copyFileSync(w.path('k.key'), w.path('cut.key'));
  truncateSync(w.path('cut.key'), 100);
  expectRefusal(await w.run('seal', '--key', 'cut.key', 'k.pub'), 'secret key is damaged');
  for (const command of [
    'keygen',
    'seal',
    'verify',
    'serve',
    'sign-in',
    'enroll',
    'ship',
    'audit',
    'export',
  ]) {
    expect(await w.ok(command, '--help')).toContain(`Usage: coldseal ${command}`);
  }
});
