import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { newSignInLink } from '@coldseal/server';
import { encodePublicKey } from '@coldseal/vectors';
import { expect, test } from 'vitest';
import { app, enrolled, folder, json, send } from './support.js';

const [mine, other] = [await enrolled(), await enrolled()];
const document = (await app.inject('/api/v1/openapi.json')).json();
const routes = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
);
const PUBLIC = ['GET /healthz', 'GET /api/v1/openapi.json', 'POST /api/v1/session'];

async function admittedTo(headers, device = mine.name) {
  const admitted = [];
  for (const route of routes.filter((one) => !PUBLIC.includes(one))) {
    const [method, path] = route.split(' ');
    const { statusCode } = await app.inject({
      method,
      url: path.replace('{name}', device).replace(/\{\w+\}/, '999'),
      headers,
    });
    if (statusCode !== 401 && statusCode !== 403) admitted.push(route);
  }
  return admitted;
}

const bearer = (token) => ({ authorization: `Bearer ${token}` });

test('the OpenAPI document describes every route, with binary bodies as such', () => {
  expect(routes).toEqual(expect.arrayContaining(PUBLIC));
  expect(routes.length).toBeGreaterThan(20);
  const upload = document.paths['/api/v1/devices/{name}/epochs'].post;
  expect(Object.keys(upload.requestBody.content)).toEqual(['application/octet-stream']);
  expect(upload.responses[200].content['application/json'].schema.required).toContain('accepted');
});

test('nothing else answers without a valid token', async () => {
  for (const headers of [
    {},
    bearer('wrong'),
    { authorization: 'Bearer ' },
    { cookie: `coldseal_session=${mine.token}` },
  ]) {
    expect(await admittedTo(headers)).toEqual([]);
  }
  for (const page of ['/healthz', '/', '/verify']) expect((await app.inject(page)).statusCode).toBe(200);
  expect((await app.inject('/%2e%2e/package.json')).statusCode).not.toBe(200);
});

test("a device's token only uploads, and only for that device", async () => {
  expect((await admittedTo(bearer(mine.token))).map((route) => route.split('/').at(-1))).toEqual([
    'successor',
    'standing',
    'epochs',
  ]);
  expect(await admittedTo(bearer(mine.token), other.name)).toEqual([]);
});

test('a token for one device reaches no other, and cannot make tokens', async () => {
  const { token } = await json('POST', '/tokens', { name: 'one', device: mine.name });
  expect(await admittedTo(bearer(token))).toEqual(
    routes.filter((route) => route.includes('{name}') || route === 'GET /api/v1/session'),
  );
  expect(await admittedTo(bearer(token), other.name)).toEqual(['GET /api/v1/session']);
});

test('tokens are stored hashed, expire, and can be revoked or replaced', async () => {
  const statusWith = async (token, path = '/devices') =>
    (await send('GET', path, undefined, bearer(token))).statusCode;
  const [brief, lasting] = [
    await json('POST', '/tokens', { name: 'brief', hours: 1e-6 }),
    await json('POST', '/tokens', { name: 'lasting' }),
  ];
  await setTimeout(20);
  expect([await statusWith(brief.token), await statusWith(lasting.token)]).toEqual([401, 200]);
  const stored = readdirSync(folder)
    .filter((name) => name.startsWith('catalogue'))
    .map((name) => readFileSync(join(folder, name), 'latin1'));
  expect(stored.join()).toContain('lasting');
  expect(stored.join()).not.toContain(lasting.token);
  await json('DELETE', `/tokens/${lasting.id}`);
  expect(await statusWith(lasting.token)).toBe(401);

  const { token } = await json('PUT', other.path, encodePublicKey(other.key));
  expect([
    await statusWith(other.token, `${other.path}/standing`),
    await statusWith(token, `${other.path}/standing`),
  ]).toEqual([401, 200]);
});

test('a sign-in link is no token, and its cookie changes nothing from another site', async () => {
  writeFileSync(join(folder, 'url'), 'http://127.0.0.1:1');
  const [, token] = (await newSignInLink(folder)).split('#');
  expect(await admittedTo(bearer(token))).toEqual([]);
  const signIn = await app.inject({ method: 'POST', url: '/api/v1/session', payload: { token } });
  expect(signIn.cookies).toMatchObject([{ httpOnly: true, sameSite: 'Strict' }]);
  const cookie = `coldseal_session=${signIn.cookies[0].value}`;
  expect(await admittedTo({ cookie })).toEqual(
    routes.filter((route) => route.startsWith('GET') && !PUBLIC.includes(route)),
  );
  await app.inject({
    method: 'DELETE',
    url: '/api/v1/session',
    headers: { cookie, 'x-coldseal-request': '1' },
  });
  expect(await admittedTo({ cookie })).toEqual([]);
});

test('a search is text, not a pattern', async () => {
  const totalFor = async (search) =>
    (await json('GET', `/devices?search=${encodeURIComponent(search)}`)).total;
  expect([
    await totalFor('DEVICE-'),
    await totalFor('%'),
    await totalFor('device_1'),
    await totalFor("' or 1=1 --"),
  ]).toEqual([2, 0, 0, 0]);
});
