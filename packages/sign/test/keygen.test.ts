import { createHash } from 'node:crypto';
import { loadKernel } from '@coldseal/engine/node';
import { keyOf, toHex } from '@coldseal/format';
import { derivePublic, generateKey, publicFileOf } from '@coldseal/sign';
import { loadSigningCases } from '@coldseal/vectors';
import { expect, test } from 'vitest';

const kernel = await loadKernel('auto');

test.each(loadSigningCases())('the key of $name matches the independent implementation', async (signing) => {
  const { table, ...derived } = await derivePublic({ kernel }, signing.secret, signing.capacity);
  const key = keyOf({ ...derived, label: signing.label }, signing.firstEpoch);
  expect(toHex(key.id)).toBe(signing.keyId);
  if (signing.predecessor) return;
  const file = publicFileOf({ firstKey: key, successions: [] }, table);
  expect(
    createHash('sha256')
      .update(await file.read(0, file.size))
      .digest('hex'),
  ).toBe(toHex(signing.publicFileSha256));
});

test.each([1, 2.5, 2 ** 22 + 1])('a capacity of %d is refused', async (capacity) => {
  await expect(generateKey({ kernel }, capacity)).rejects.toThrow('A key has 2 to 4,194,304 epochs.');
});
