import { readFileSync } from 'node:fs';
import { openEngine } from '@coldseal/engine/node';
import { bytesSource, ColdsealError, MODES, toHex } from '@coldseal/format';
import * as reference from '@coldseal/vectors';
import { readTrust } from '@coldseal/verify';
import { describe, expect, test } from 'vitest';
import { verify } from './support.js';

const scenarios = reference.loadScenarios();
const named = (name) => scenarios.find((scenario) => scenario.name === name);
const wasm = await openEngine({ backend: 'wasm', threads: 1 });

// These include each forgery of POSLO-C as it is printed.
test.each(scenarios)('$name is $verdict in every mode', async (scenario) => {
  for (const options of [...MODES.map((mode) => ({ mode })), { engine: wasm }]) {
    expect((await verify(scenario, options)).verdict, scenario.why).toBe(scenario.verdict);
  }
});

describe('the golden archive', () => {
  const read = (name) =>
    new Uint8Array(readFileSync(new URL(`../../vectors/archives/poslo-c.${name}`, import.meta.url)));

  test('is intact to both implementations, and not once it is edited', async () => {
    const archive = {
      keyId: toHex(await readTrust(bytesSource(read('id')))),
      proof: read('log.proof'),
      data: read('log'),
    };
    expect(await verify(archive)).toMatchObject({ verdict: 'intact', entries: 700 });
    expect(reference.referenceVerdict(archive.keyId, archive.proof, archive.data)).toBe('intact');
    expect((await verify({ ...archive, data: archive.data.with(100, 0) })).verdict).toBe('tampered');
  });

  test('cannot vouch for itself', async () => {
    await expect(readTrust(bytesSource(read('log.proof')))).rejects.toThrow('it is a Coldseal proof');
  });
});

test('mode I says whether an invalid epoch holds on its own', async () => {
  const messageOf = async (name, mode) => (await verify(named(name), { mode })).findings[0].message;
  expect(await messageOf('invalid-record', 'I')).toContain('still fails');
  expect(await messageOf('invalid-record-that-holds', 'I')).toContain('holds now');
  expect(await messageOf('invalid-record', 'U')).not.toContain('Its own signature');
});

test('a read error is never tampering', async () => {
  const intact = scenarios.find(({ verdict, data }) => verdict === 'intact' && data.length > 0);
  const data = {
    size: intact.data.length,
    read: () => Promise.reject(new ColdsealError('unreadable', 'Disk error.')),
  };
  expect(await verify(intact, { data })).toMatchObject({
    verdict: 'cannot-check',
    error: 'unreadable',
    findings: [],
  });
});

describe('sums', () => {
  const key = reference.referenceKey({
    secret: reference.filler('s', 32),
    label: reference.filler('l', 32),
    capacity: 16,
    firstEpoch: 0,
  });
  const epochOf = (text, changes = {}) => ({
    entries: [Buffer.from(text)],
    framing: 'lines',
    recordSize: 0,
    marks: 0,
    clock: 0,
    source: 'a',
    ...changes,
  });
  const inputs = ['a\n', 'b\n', 'c\n', 'd\n'].map((text) => epochOf(text));
  const archiveOf = (records, signed) => ({
    keyId: toHex(key.id),
    proof: reference.encodeProof(reference.proofOf(key, records)),
    data: Buffer.concat(signed.map(({ data }) => data)),
  });
  const shifted = (umbrella, by) => ({
    ...umbrella,
    signature: reference.toLittleEndian(
      reference.modOrder(reference.fromLittleEndian(umbrella.signature) + by),
    ),
  });

  // A k-sum search needs terms that can be chosen apart from each other.
  test('no challenge can be changed without changing all later ones', () => {
    const original = reference.signEpochs(key, inputs);
    const altered = reference.signEpochs(key, inputs.with(1, epochOf('x\n')));
    expect(altered.map(({ digest }, i) => toHex(digest) === toHex(original[i].digest))).toEqual([
      true,
      false,
      true,
      true,
    ]);
    expect(altered.map(({ chain }, i) => toHex(chain) === toHex(original[i].chain))).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  test('mode V adds only umbrellas whose chains meet', async () => {
    const signed = reference.signEpochs(key, inputs.slice(0, 2));
    const apart = reference.signEpochs(key, inputs.slice(2), {
      epoch: 2,
      entry: 2,
      chain: reference.filler('other', 32),
    });
    const joined = reference.signEpochs(key, inputs.slice(2), reference.positionAfter(signed[1]));
    const kindsOf = async (rest, mode) => {
      const records = [
        shifted(reference.umbrellaOf(key, signed), 1n),
        shifted(reference.umbrellaOf(key, rest), -1n),
      ];
      return (await verify(archiveOf(records, [...signed, ...rest]), { mode })).findings
        .map(({ kind }) => kind)
        .sort();
    };
    expect(await kindsOf(joined, 'V')).toEqual([]);
    expect(await kindsOf(joined, 'U')).toEqual(['unproven', 'unproven']);
    expect(await kindsOf(apart, 'V')).toEqual(['forked', 'unproven', 'unproven']);
  });

  test('one bad signature in a run condemns only its umbrella', async () => {
    const signed = reference.signEpochs(key, inputs);
    const records = signed.map((epoch, i) => shifted(reference.umbrellaOf(key, [epoch]), i === 2 ? 1n : 0n));
    expect((await verify(archiveOf(records, signed))).findings).toMatchObject([
      { kind: 'unproven', umbrella: 2, epoch: 2, epochs: 1 },
    ]);
  });

  test.each(['', 'a', 'another'])(
    'an empty epoch does not vouch for an emptied archive with the scope "%s"',
    async (scope) => {
      const signed = reference.signEpochs(key, [...inputs, epochOf('', { entries: [] })]);
      const proof = reference.encodeProof(
        reference.proofOf(key, [reference.umbrellaOf(key, signed, ({ count }) => count > 0)], { scope }),
      );
      const archive = { keyId: toHex(key.id), proof, data: new Uint8Array(0) };
      expect(await verify(archive)).toMatchObject({ verdict: 'cannot-check', error: 'nothing-to-check' });
      expect(reference.referenceVerdict(archive.keyId, proof, archive.data)).toBe('cannot-check');
    },
  );

  test('restarts and clock jumps are notices, and change no verdict', async () => {
    const [now, years] = [1.7e12, 1e11];
    const signed = reference.signEpochs(key, [
      epochOf('a\n', { clock: now }),
      epochOf('b\n', { clock: now - years, marks: reference.MARK.restart }),
      epochOf('c\n', { clock: now }),
    ]);
    const { verdict, notices } = await verify(archiveOf([reference.umbrellaOf(key, signed)], signed));
    expect([verdict, ...notices.map(({ kind }) => kind)]).toEqual([
      'intact',
      'restart',
      'clock-jump',
      'clock-jump',
    ]);
  });
});
