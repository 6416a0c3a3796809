import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as reference from '@coldseal/vectors';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { enrolled, epochOf, folder, json, keyFor, send, textOf } from './support.js';

const textUpTo = (count) => Array.from({ length: count }, (_, number) => textOf(number)).join('');
const damaged = (epoch) => ({ ...epoch, data: epoch.data.with(0, 33) });

test('uploads that overlap, repeat and come in any order give one intact archive', async () => {
  const range = fc.tuple(fc.nat(11), fc.integer({ min: 1, max: 6 }));
  const property = fc.asyncProperty(
    fc.array(fc.tuple(range, fc.boolean()), { maxLength: 6 }),
    async (uploads) => {
      const device = await enrolled();
      let accepted = 0;
      for (const [[from, count], distill] of [...uploads, [[0, 12], false]]) {
        const receipt = await device.upload(device.signed.slice(from, from + count));
        expect(receipt).toMatchObject({ invalid: [], forked: [] });
        accepted += receipt.accepted;
        if (distill) expect(['intact', 'incomplete']).toContain((await device.audit()).verdict);
      }
      expect(accepted).toBe(12);
      expect(await device.audit()).toMatchObject({ verdict: 'intact', entries: 24, notices: [] });
      expect(await device.export()).toMatchObject({ verdict: 'intact', text: textUpTo(12) });
    },
  );
  await fc.assert(property, { numRuns: 12 });
});

test('distillation folds single epochs into umbrellas of 256, and clears the inbox', async () => {
  const device = await enrolled(262);
  await device.upload(device.signed.slice(0, 250));
  await Promise.all(device.signed.slice(250).map((epoch) => device.upload([epoch])));
  expect((await device.audit({ mode: 'U' })).verdict).toBe('intact');
  const { umbrellas } = await json('GET', `${device.path}/umbrellas`);
  expect(umbrellas).toMatchObject([
    { umbrella: 0, epoch: 0, epochs: 256, entry: 1, status: 'intact' },
    { umbrella: 1, epoch: 256, epochs: 6, entry: 513, status: 'intact' },
  ]);
  expect(readdirSync(join(folder, 'inbox', device.name))).toEqual([]);
  const [file] = await device.files();
  expect(
    reference.referenceVerdict(
      reference.toHex(device.key.id),
      readFileSync(`${file}.proof`),
      readFileSync(file),
    ),
  ).toBe('intact');
});

test('an invalid epoch is set aside, reported in every mode, and does not block the valid one', async () => {
  const device = await enrolled();
  const upload = device.signed.with(5, damaged(device.signed[5]));
  expect(await device.upload(upload)).toEqual({ accepted: 11, duplicate: 0, invalid: [5], forked: [] });
  expect(await device.upload(upload)).toEqual({ accepted: 0, duplicate: 11, invalid: [5], forked: [] });
  for (const mode of ['V', 'U', 'I']) {
    expect(await device.audit({ mode })).toMatchObject({
      verdict: 'tampered',
      findings: [{ kind: 'invalid', epoch: 5, entry: 11 }],
    });
  }
  expect(await device.export()).toMatchObject({
    verdict: 'tampered',
    findings: [{ kind: 'invalid', epoch: 5 }],
  });
  expect((await device.upload([device.signed[5]])).accepted).toBe(1);
  expect(await device.audit()).toMatchObject({ verdict: 'intact', notices: [{ kind: 'set-aside' }] });
  expect((await device.export()).text).toBe(textUpTo(12));
});

test('signatures that only add up are not accepted across an umbrella boundary', async () => {
  const device = await enrolled(258);
  const shifted = (epoch, by) => ({
    ...epoch,
    signature: reference.toLittleEndian(reference.modOrder(reference.fromLittleEndian(epoch.signature) + by)),
  });
  expect(
    (await device.upload([shifted(device.signed[255], 1n), shifted(device.signed[256], -1n)])).invalid,
  ).toEqual([255, 256]);
});

test('epochs that never arrive are a gap, at the start too', async () => {
  const device = await enrolled();
  await device.upload(device.signed.slice(1, 4));
  await device.upload(device.signed.slice(7));
  const gaps = [
    { kind: 'gap', epoch: 0, epochs: 1, entry: 1, count: 2 },
    { kind: 'gap', epoch: 4, epochs: 3, entry: 9, count: 6 },
  ];
  expect(await device.audit()).toMatchObject({ verdict: 'incomplete', findings: gaps });
  expect((await device.export()).verdict).toBe('incomplete');
  expect((await device.audit({ from: '15' })).verdict).toBe('intact');
  expect((await device.audit({ from: '9', to: '10' })).verdict).toBe('incomplete');
});

test('a second valid history is kept, and marks the device', async () => {
  const device = await enrolled();
  await device.upload(device.signed);
  const clone = reference.signEpochs(device.key, [epochOf(99)], reference.positionAfter(device.signed[3]));
  expect(await device.upload(clone)).toMatchObject({ accepted: 0, forked: [4] });
  const { verdict, findings } = await device.audit();
  expect([verdict, findings]).toMatchObject(['tampered', [{ kind: 'forked', epoch: 4 }]]);
  expect(readFileSync(join(folder, findings[0].segment), 'utf8')).toBe(textOf(99));
});

test('a successor needs a true hand-over, and ends the old key', async () => {
  const device = await enrolled(3);
  const next = keyFor('successor', 8, 4);
  const [handOver, stale] = reference.signEpochs(
    device.key,
    [epochOf(3, { entries: [], marks: reference.MARK.handOver, successor: next.id }), epochOf(4)],
    reference.positionAfter(device.signed[2]),
  );
  const record = reference.successorOf(device.key, handOver, next.descriptor);
  const add = (successor) =>
    send(
      'PUT',
      `${device.path}/successor`,
      reference.encodePublicKey(next, device.key.descriptor, [successor]),
    );
  expect((await add({ ...record, signature: new Uint8Array(32) })).json().message).toContain('did not sign');
  expect((await add(record)).json().keyId).toBe(reference.toHex(next.id));
  expect(
    (await send('POST', `${device.path}/epochs`, reference.encodeUpload(device.key.id, [stale]))).json()
      .message,
  ).toContain('signs only epochs 0 to 3');

  await device.upload([...device.signed, handOver]);
  await device.upload(
    reference.signEpochs(next, [epochOf(4), epochOf(5)], reference.positionAfter(handOver)),
    next.id,
  );
  for (const selection of [{}, { to: '6' }, { to: '7' }, { from: '7' }, { from: '9' }]) {
    expect((await device.export(selection)).verdict).toBe('intact');
    expect((await device.audit(selection)).verdict).toBe('intact');
  }
});

test('a malformed upload or key is refused with its cause, and changes nothing', async () => {
  const device = await enrolled();
  const good = reference.encodeUpload(device.key.id, device.signed);
  const publicKey = reference.encodePublicKey(keyFor('unused', 4));
  const sealed = reference.signEpochs(device.key, [epochOf(0, { marks: reference.MARK.sealed })]);
  const epochs = `${device.path}/epochs`;
  for (const [method, path, body, status, cause] of [
    ['POST', epochs, new Uint8Array(0), 400, 'empty'],
    ['POST', epochs, { some: 'json' }, 400, 'application/octet-stream'],
    ['POST', epochs, good.subarray(0, -1), 400, 'bytes of data'],
    ['POST', epochs, good.subarray(0, 90), 400, 'middle of a field'],
    ['POST', epochs, good.with(8, 2), 400, 'format version 2'],
    ['POST', epochs, good.with(12, good[12] ^ 1), 400, 'not enrolled'],
    [
      'POST',
      epochs,
      reference.encodeUpload(device.key.id, [device.signed[0], device.signed[2]]),
      400,
      'not consecutive',
    ],
    ['POST', epochs, reference.encodeUpload(device.key.id, sealed), 400, 'sealed file'],
    ['POST', epochs, new Uint8Array(33 * 2 ** 20), 413, '32 MiB'],
    ['PUT', '/devices/new', good, 400, 'it is a Coldseal upload'],
    ['PUT', '/devices/new', publicKey.with(-1, publicKey.at(-1) ^ 1), 400, 'does not match its key id'],
    ['PUT', '/devices/new?epoch=4', publicKey, 400, 'does not sign epoch 4'],
    ['PUT', '/devices/.new', publicKey, 400, 'A device name is'],
    ['POST', `${device.path}/audits`, { form: '1' }, 400, 'additional properties'],
  ]) {
    const response = await send(method, path, body);
    expect([response.statusCode, response.json().message]).toEqual([status, expect.stringContaining(cause)]);
  }
  expect(await json('GET', device.path)).toMatchObject({ status: 'empty', entries: 0 });
  expect((await send('GET', '/devices/new')).statusCode).toBe(404);
});

test("damage to the service's copy of a key is named, and enrolling again repairs it", async () => {
  const device = await enrolled();
  const stored = join(folder, 'keys', `${reference.toHex(device.key.id)}.pub`);
  writeFileSync(stored, readFileSync(stored).with(-1, 255));
  const response = await send(
    'POST',
    `${device.path}/epochs`,
    reference.encodeUpload(device.key.id, device.signed),
  );
  expect([response.statusCode, response.json().message]).toEqual([
    503,
    expect.stringContaining('Enrolling the device again'),
  ]);
  await json('PUT', device.path, reference.encodePublicKey(device.key));
  expect((await device.upload(device.signed)).accepted).toBe(12);
});

test('what cannot be stored is not acknowledged', async () => {
  const device = await enrolled();
  const blocker = join(folder, 'inbox', device.name);
  writeFileSync(blocker, '');
  const response = await send(
    'POST',
    `${device.path}/epochs`,
    reference.encodeUpload(device.key.id, device.signed),
  );
  expect([response.statusCode, response.json().message]).toEqual([
    503,
    expect.stringContaining('could not store'),
  ]);
  expect((await json('GET', `${device.path}/standing`)).nextEpoch).toBe(0);
  rmSync(blocker);
  expect((await device.upload(device.signed)).accepted).toBe(12);
});

test('an upload that is altered before distillation is found, and spares its neighbours', async () => {
  const device = await enrolled();
  await device.upload(device.signed.slice(0, 6));
  await device.upload(device.signed.slice(6));
  const inbox = join(folder, 'inbox', device.name);
  const [data] = readdirSync(inbox).sort();
  renameSync(join(inbox, data), join(inbox, 'moved-away'));
  expect((await device.audit()).findings).toMatchObject([{ kind: 'removed', epoch: 0, epochs: 6 }]);
  expect((await device.audit({ from: '13' })).verdict).toBe('intact');
});
