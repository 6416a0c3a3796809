import { appendFileSync, copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { finished } from '../support/command.js';
import { editLines, logText } from '../support/logs.js';
import { startService } from '../support/service.js';
import { AWKWARD_FILES, expectRefusal, test } from './support.js';

const SHIP = ['ship', '--key', 'k.key'];

async function exported(w, ...selection) {
  await w.ok('export', 'dev', '--out', 'out', '--force', ...selection);
  return readFileSync(w.path('out'));
}

async function audit(w, ...args) {
  const { code, stdout } = await w.run('audit', '--json', ...args);
  return { code, ...JSON.parse(stdout) };
}

test('ship, audit, edit the archive, audit again, export and verify', async ({ w, service }) => {
  expectRefusal(await w.run('audit'), 'nothing was checked');
  expectRefusal(await w.run('audit', 'dev'), 'nothing was checked');
  expect(statSync(w.path('k.token')).mode & 0o777).toBe(0o600);
  w.write('a.log', logText(2000));
  await w.ok(...SHIP, 'a.log');
  expect(await audit(w)).toMatchObject({
    code: 0,
    device: 'dev',
    verdict: 'intact',
    entries: 2000,
    keyId: w.keyId,
  });

  const [archived] = service.archivedFiles('dev');
  expect(readFileSync(archived, 'utf8')).toBe(logText(2000));
  editLines(archived, (lines) => lines.splice(799, 1));
  const finding = { kind: 'unproven', umbrella: 0, epoch: 3, epochs: 1, entry: 769, line: 769 };
  expect(await audit(w, 'dev')).toMatchObject({ code: 1, findings: [finding] });
  await exported(w);
  expect(await w.verify('out')).toMatchObject({ code: 1, findings: [finding] });
  expectRefusal(await w.run('export', 'dev', '--out', 'out'), 'already exists');
});

test('any bytes come back unchanged', async ({ w, service: _ }) => {
  for (const [name, bytes] of Object.entries(AWKWARD_FILES)) w.write(name, bytes);
  await w.ok(...SHIP, ...Object.keys(AWKWARD_FILES));
  for (const [name, bytes] of Object.entries(AWKWARD_FILES)) {
    expect((await exported(w, '--source', name)).equals(bytes), name).toBe(true);
    expect((await w.verify('out')).verdict, name).toBe('intact');
  }
  expect((await exported(w)).equals(Buffer.concat(Object.values(AWKWARD_FILES)))).toBe(true);
  expect((await audit(w, 'dev')).code).toBe(0);
});

test('it resumes, tells namesakes apart, follows a rotation, and hands over', async ({ w, service: _ }) => {
  mkdirSync(w.path('other'));
  w.write('a.log', logText(10));
  w.write('other/a.log', logText(10));
  await w.ok(...SHIP, 'a.log', 'other/a.log');
  expect(await w.ok(...SHIP, 'a.log')).toContain('0 new entries');
  appendFileSync(w.path('a.log'), logText(20_000, 11));
  await w.ok(...SHIP, 'a.log');
  w.write('a.log', logText(30_000, 20_011));
  expect((await w.run(...SHIP, 'a.log')).stderr).toContain('read from its start');

  expect((await exported(w, '--source', 'a.log')).toString()).toBe(logText(50_010));
  expect(await w.verify('out')).toMatchObject({ code: 0, entries: 50_010 });
  expect(await audit(w, 'dev')).toMatchObject({
    code: 0,
    entries: 50_020,
    notices: [{ kind: 'hand-over' }, { kind: 'hand-over' }],
  });
  expectRefusal(await w.run('seal', '--key', 'k.key', 'a.log'), 'enrolled as the device dev');
});

test.for([
  ['renamed', 'app.log.1 app.log'],
  ['renamed, and shipped last', 'app.log app.log.1'],
  ['copied and truncated', 'app.log.1 app.log'],
])('a log that rotation has %s gives each line once', async ([how, order], { w, service: _ }) => {
  w.write('app.log', logText(1000));
  await w.ok(...SHIP, 'app.log');
  appendFileSync(w.path('app.log'), logText(100, 1001));
  (how.startsWith('renamed') ? renameSync : copyFileSync)(w.path('app.log'), w.path('app.log.1'));
  w.write('app.log', logText(50, 1101));
  for (let run = 0; run < 2; run++) await w.ok(...SHIP, ...order.split(' '));
  const lines = (await exported(w, '--source', 'app.log')).toString().split(/(?<=\n)/);
  expect(lines.sort().join('')).toBe(logText(1150));
});

test('a wildcard never ships a key, a token or the lock', async ({ w, service: _ }) => {
  w.write('a.log', 'a\n');
  await w.ok('keygen', '--out', 'other', '--epochs', '4');
  await w.ok('enroll', 'other', '--key', 'other.key');
  const result = await w.run(...SHIP, 'k.key', 'k.key.lock', 'k.token', 'other.key', 'other.token', 'a.log');
  expect(result.stderr.match(/was left out/g)).toHaveLength(5);
  expect((await exported(w)).toString()).toBe('a\n');
});

test('a key that has sealed and handed over can still be enrolled', async ({ w, service: _ }) => {
  const keyId = await w.ok('keygen', '--out', 'used', '--epochs', '2');
  w.write('a.log', logText(600));
  await w.ok('seal', '--key', 'used.key', 'a.log');
  await w.ok('enroll', 'used', '--key', 'used.key');
  await w.ok('ship', '--key', 'used.key', 'a.log');
  expect(await audit(w, 'used')).toMatchObject({ code: 0, keyId, entries: 600, range: { firstEntry: 601 } });
});

test('a restored key is refused when only the service is ahead', async ({ w, service }) => {
  copyFileSync(w.path('k.key'), w.path('backup'));
  w.write('a.log', 'a\n');
  await w.ok(...SHIP, 'a.log');
  renameSync(w.path('backup'), w.path('k.key'));
  rmSync(w.path('state'), { recursive: true });
  expectRefusal(await w.run(...SHIP, 'a.log'), 'the service is ahead of the key');
  expect((await service.client.device('dev')).entries).toBe(1);
});

test('killed at any write, ship loses and doubles nothing', async ({ w, service: _ }) => {
  let lines = 0;
  let kills = 0;
  // Each round also takes up what the last one left, and the key hands over on the way.
  for (let step = 1; step <= 30; step++) {
    appendFileSync(w.path('a.log'), logText(600, lines + 1));
    lines += 600;
    kills += Number(await w.crash(1 + (step % 15), ...SHIP, 'a.log'));
  }
  await w.ok(...SHIP, 'a.log');
  expect(kills).toBeGreaterThan(15);
  expect((await exported(w)).toString()).toBe(logText(lines));
  expect(await audit(w, 'dev')).toMatchObject({ code: 0, entries: lines });
});

test('a service killed at work loses nothing that it acknowledged', async ({ w, service }) => {
  const piece = logText(40_000);
  let running = service;
  for (const delay of [250, 400, 550, 700]) {
    appendFileSync(w.path('a.log'), piece);
    const work = finished(w.spawn([...SHIP, 'a.log'])).then(() => w.run('audit', 'dev'));
    await setTimeout(delay);
    await running.stop('SIGKILL');
    expect((await work).code).not.toBe(1);
    running = await startService(w);
  }
  try {
    await w.ok(...SHIP, 'a.log');
    expect(await audit(w, 'dev')).toMatchObject({ code: 0, entries: 160_000 });
    expect((await exported(w)).toString() === piece.repeat(4)).toBe(true);
  } finally {
    await running.stop();
  }
});

test('mistakes around the service name their cause', async ({ w, service }) => {
  await w.ok('keygen', '--out', 'new', '--epochs', '4');
  w.write('a.log', 'a\n');
  expectRefusal(await w.run('ship', '--key', 'new.key', 'a.log'), 'not enrolled');
  expectRefusal(await w.run('enroll', 'dev', '--key', 'new.key'), 'enrolled with another key');
  expectRefusal(await w.run('enroll', 'twin', '--key', 'k.key'), 'already enrolled, as dev');
  expectRefusal(await w.run('enroll', '../x', '--key', 'new.key'), 'A device name is');
  expectRefusal(await w.run('audit', 'nobody'), 'No device is named nobody');
  expectRefusal(await w.run('audit', 'dev', '--from', '01/02/2027'), 'not "01/02/2027"');
  expectRefusal(await finished(w.spawn(['audit'], { COLDSEAL_TOKEN: 'wrong' })), 'token is wrong');
  expectRefusal(await w.run('serve', '--data', 'data', '--port', '0'), 'Another service');
  expectRefusal(
    await w.run('serve', '--data', 'second', '--port', new URL(service.url).port),
    'already in use',
  );

  const [, token] = (await w.ok('sign-in', '--data', 'data')).split(`${service.url}/sign-in#`);
  expect((await service.client.signIn(token)).backend).toMatch(/^(native|wasm) /);
  await expect(service.client.signIn(token)).rejects.toThrow('already used');
  expect((await service.stop()).code).toBe(0);
  expectRefusal(await w.run(...SHIP, 'a.log'), 'did not answer');
});
