import * as format from '@coldseal/format';
import * as reference from '@coldseal/vectors';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const { ByteReader, ByteWriter, bytesSource, ColdsealError, concat, toHex } = format;

test('numbers and names come back as they were written', () => {
  const property = fc.property(
    fc.maxSafeNat(),
    fc.string({ unit: 'binary', maxLength: 60 }),
    (number, text) => {
      const name = `\ufeff${text}`;
      const reader = new ByteReader(new ByteWriter(1).varint(number).u64(number).name(name).finish(), 'test');
      expect([reader.varint(), reader.u64(), reader.name(), reader.remaining]).toEqual([
        number,
        number,
        name,
        0,
      ]);
    },
  );
  fc.assert(property);
});

test.each([
  ['varint', [0x80, 0x00], 'shortest form'],
  ['varint', [...Array(8).fill(0xff), 1], 'too large'],
  ['u64', [0, 0x20, 0, 0, 0, 0, 0, 0], 'too large'],
  ['name', [1, 0xff], 'not UTF-8'],
  ['scalar', reference.toLittleEndian(reference.ORDER), 'not a canonical scalar'],
  ['u32', [1, 2, 3], 'middle of a field'],
])('a bad %s is refused: %#', (field, bytes, cause) => {
  expect(() => new ByteReader(Uint8Array.from(bytes), 'test')[field]()).toThrow(cause);
});

test('every valid proof of the independent implementation encodes again to the same bytes', async () => {
  const valid = reference.loadScenarios().filter(({ verdict }) => verdict !== 'cannot-check');
  expect(valid.length).toBeGreaterThan(40);
  for (const scenario of valid) {
    const proof = await format.openProof(bytesSource(scenario.proof));
    const parts = [
      format.encodeProofOpening(proof.precision, { firstKey: proof.firstKey, successions: [] }, proof),
    ];
    for await (const record of proof.records()) {
      parts.push(
        record.type === 'successor'
          ? format.encodeSuccession(record.succession)
          : format.encodeUmbrellaRecord(record, proof.precision),
      );
    }
    expect(toHex(concat([...parts, format.encodeProofEnd(proof.end)])), scenario.name).toBe(
      toHex(scenario.proof),
    );
  }
});

test('a damaged upload either decodes to itself or is refused with a cause', () => {
  const signing = reference.loadSigningCases().find(({ epochs }) => epochs.length > 2);
  const key = reference.referenceKey(signing);
  const upload = reference.encodeUpload(key.id, reference.signEpochs(key, signing.epochs, signing.start));
  let refused = 0;
  const property = fc.property(fc.nat(upload.length - 1), fc.nat(255), fc.boolean(), (at, byte, cut) => {
    const damaged = cut ? upload.slice(0, at) : upload.with(at, byte);
    try {
      expect(toHex(format.encodeUpload(format.decodeUpload(damaged)))).toBe(toHex(damaged));
    } catch (error) {
      expect(error).toBeInstanceOf(ColdsealError);
      refused++;
    }
  });
  fc.assert(property, { numRuns: 500 });
  expect(refused).toBeGreaterThan(200);
  expect(refused).toBeLessThan(500);
});

test('a long name keeps its end, and whole characters', () => {
  const name = format.fitName(`${'é'.repeat(300)}/auth.log`);
  expect(name).toBe(`${'é'.repeat(123)}/auth.log`);
});
