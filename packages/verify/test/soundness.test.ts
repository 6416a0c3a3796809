// No change to the data or the proof makes altered entries intact.
import * as format from '@coldseal/format';
import { referenceVerdict } from '@coldseal/vectors';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { logText } from '../../../e2e/support/logs.js';
import { bytesOf, engine, seal, verify } from './support.js';

const { bytesSource, concat, equalBytes } = format;
const data = bytesOf(logText(1400));

const splice = fc.record({
  at: fc.nat(data.length - 1),
  cut: fc.nat(600),
  put: fc.uint8Array({ maxLength: 8 }),
});
const spliced = ({ at, cut, put }) => concat([data.subarray(0, at), put, data.subarray(at + cut)]);

/** Changes one byte of a proof's records, and mends that record's checksum. */
function doctored(proof, at, mask) {
  const copy = proof.with(at, proof[at] ^ mask);
  const view = new DataView(copy.buffer);
  const original = new DataView(proof.buffer, proof.byteOffset);
  for (let start = format.PREAMBLE_BYTES, end = 0; start <= at; start = end + 4) {
    end = start + 5 + original.getUint32(start + 1);
    view.setUint32(end, format.crc32(copy.subarray(start, end)));
  }
  return copy;
}

/** Redoes, for altered data, everything in a proof that needs no secret. */
async function recomputed(proofBytes, altered, carryChain) {
  const { kernel } = engine;
  const proof = await format.openProof(bytesSource(proofBytes));
  const parts = [format.encodeProofOpening(proof.precision, { firstKey: proof.firstKey, successions: [] })];
  let offset = 0;
  let chain = format.ORIGIN.chain;
  for await (const record of proof.records()) {
    if (record.type === 'successor') {
      parts.push(format.encodeSuccession(record.succession));
      continue;
    }
    const umbrella = { ...record.umbrella };
    const plan = format.planOf(umbrella.epochs);
    umbrella.digests = kernel.digestEpochs(
      altered.subarray(offset),
      plan,
      format.seedsOf(kernel, umbrella),
    ).digests;
    if (carryChain) umbrella.chainBefore = chain;
    chain = umbrella.chainAfter = format.lastChain(format.chainsOf(kernel, umbrella, umbrella.digests));
    offset += format.planLength(plan);
    parts.push(format.encodeUmbrellaRecord({ ...record, umbrella }, proof.precision));
  }
  return concat([...parts, format.encodeProofEnd({ ...proof.end, chain })]);
}

describe.each(format.PRECISIONS)('at %s precision', async (precision) => {
  // The small key hands over in the middle.
  const archive = await seal(data, { precision, capacity: 4 });
  const flip = fc.tuple(
    fc.integer({ min: format.PREAMBLE_BYTES, max: archive.proof.length - 1 }),
    fc.integer({ min: 1, max: 255 }),
  );

  test('the untouched archive is intact to both implementations', async () => {
    expect((await verify(archive)).verdict).toBe('intact');
    expect(referenceVerdict(archive.keyId, archive.proof, data)).toBe('intact');
    expect(await recomputed(archive.proof, data, true)).toEqual(archive.proof);
    expect(doctored(archive.proof, 500, 0)).toEqual(archive.proof);
  });

  test('any edit of the data is tampering, or an unsealed tail', async () => {
    const property = fc.asyncProperty(splice, async (edit) => {
      const altered = spliced(edit);
      fc.pre(!equalBytes(altered, data));
      const onlyGrew = equalBytes(altered.subarray(0, data.length), data);
      expect((await verify({ ...archive, data: altered })).verdict).toBe(
        onlyGrew ? 'incomplete' : 'tampered',
      );
    });
    await fc.assert(property, { numRuns: 60 });
  });

  test('no doctored byte of the proof hides an edit', async () => {
    const property = fc.asyncProperty(splice, flip, async (edit, [at, mask]) => {
      const altered = spliced(edit);
      fc.pre(!equalBytes(altered, data));
      const { verdict } = await verify({
        ...archive,
        data: altered,
        proof: doctored(archive.proof, at, mask),
      });
      expect(['tampered', 'cannot-check']).toContain(verdict);
    });
    await fc.assert(property, { numRuns: 120 });
  });

  test('a doctored proof is never intact to us and unsound to the independent verifier', async () => {
    const property = fc.asyncProperty(flip, async ([at, mask]) => {
      const proof = doctored(archive.proof, at, mask);
      if ((await verify({ ...archive, proof }, { mode: 'U' })).verdict !== 'intact') return;
      expect(referenceVerdict(archive.keyId, proof, data)).toBe('intact');
    });
    await fc.assert(property, { numRuns: 120 });
  });

  test('recomputing every digest and chain value hides no edit', async () => {
    const property = fc.asyncProperty(
      fc.nat(data.length - 1),
      fc.boolean(),
      fc.constantFrom(...format.MODES),
      async (at, carry, mode) => {
        fc.pre(data[at] !== 10);
        const altered = data.with(at, data[at] ^ 1);
        const { verdict, findings } = await verify(
          { ...archive, data: altered, proof: await recomputed(archive.proof, altered, carry) },
          { mode },
        );
        expect(verdict).toBe('tampered');
        expect(findings.some(({ offset, length }) => offset <= at && at < offset + length)).toBe(true);
      },
    );
    await fc.assert(property, { numRuns: 30 });
  });

  test('a proof that is cut or rots is unreadable, and raises no alarm', async () => {
    for (let length = 0; length < archive.proof.length; length += 7) {
      expect((await verify({ ...archive, proof: archive.proof.subarray(0, length) })).verdict).toBe(
        'cannot-check',
      );
    }
    const property = fc.asyncProperty(flip, async ([at, mask]) => {
      expect(
        (await verify({ ...archive, proof: archive.proof.with(at, archive.proof[at] ^ mask) })).verdict,
      ).toBe('cannot-check');
    });
    await fc.assert(property, { numRuns: 60 });
  });
});
