import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openEngine } from '@coldseal/engine/node';
import { bytesSource } from '@coldseal/format';
import { openService } from '@coldseal/server';
import * as reference from '@coldseal/vectors';
import { verifyArchive } from '@coldseal/verify';
import { afterAll, expect } from 'vitest';

export const ADMIN = 'an-administrator-token';
export const folder = mkdtempSync(join(tmpdir(), 'coldseal-server-'));
const unexpected = [];
const service = await openService({
  dataFolder: folder,
  version: 'test',
  adminToken: ADMIN,
  onError: (error) => unexpected.push(error),
});
const engine = await openEngine({ threads: 1 });
export const { app } = service;

afterAll(async () => {
  await service.close();
  rmSync(folder, { recursive: true });
  expect(unexpected).toEqual([]);
});

export function send(method, path, body, headers = {}) {
  const binary = body instanceof Uint8Array;
  return app.inject({
    method,
    url: path.startsWith('/api') ? path : `/api/v1${path}`,
    payload: binary ? Buffer.from(body) : body,
    headers: {
      authorization: `Bearer ${ADMIN}`,
      ...(binary && { 'content-type': 'application/octet-stream' }),
      ...headers,
    },
  });
}

export async function json(method, path, body) {
  const response = await send(method, path, body);
  expect(response.statusCode, response.body).toBe(200);
  return response.json();
}

export const textOf = (number, source = 'a.log') => `${source} ${number} one\n${source} ${number} two\n`;

/** Two lines in each epoch, an hour apart from the start of 2027. */
export function epochOf(number, changes = {}) {
  const entries = textOf(number, changes.source)
    .split(/(?<=\n)/)
    .map((line) => Buffer.from(line));
  return {
    entries,
    framing: 'lines',
    recordSize: 0,
    marks: 0,
    clock: Date.UTC(2027, 0, 1, number),
    source: 'a.log',
    ...changes,
  };
}

export function keyFor(name, capacity, firstEpoch = 0) {
  return reference.referenceKey({
    secret: reference.filler(name, 32),
    label: reference.filler(`${name} label`, 32),
    capacity,
    firstEpoch,
  });
}

let devices = 0;

/** A device whose uploads come from the independent implementation. */
export async function enrolled(count = 12, inputOf = epochOf) {
  const name = `device-${++devices}`;
  const path = `/devices/${name}`;
  const key = keyFor(name, count + 4);
  const { token } = await json('PUT', path, reference.encodePublicKey(key));
  const signed = reference.signEpochs(
    key,
    Array.from({ length: count }, (_, number) => inputOf(number)),
  );
  const audit = async (request = {}) => (await json('POST', `${path}/audits?wait=60`, request)).report;
  const upload = (epochs, keyId = key.id) =>
    json('POST', `${path}/epochs`, reference.encodeUpload(keyId, epochs));
  const files = async () =>
    (await json('GET', `${path}/segments`)).segments.map((segment) => join(folder, segment.path));
  return {
    ...{ name, path, key, token, signed, audit, upload, files },
    /** Makes one segment of each run of epochs, and gives their files. */
    async archive(...bounds) {
      for (let i = 1; i < bounds.length; i++) {
        await upload(signed.slice(bounds[i - 1], bounds[i]));
        await audit();
      }
      return files();
    },
    async export(selection = {}) {
      const { dataUrl, proofUrl } = await json('POST', `${path}/exports`, selection);
      const [data, proof] = [
        new Uint8Array((await send('GET', dataUrl)).rawPayload),
        new Uint8Array((await send('GET', proofUrl)).rawPayload),
      ];
      const report = await verifyArchive({
        engine,
        trust: key.id,
        data: bytesSource(data),
        proof: bytesSource(proof),
      });
      expect(reference.referenceVerdict(reference.toHex(key.id), proof, data)).toBe(report.verdict);
      return { ...report, text: Buffer.from(data).toString() };
    },
  };
}
