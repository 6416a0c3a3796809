import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  anchorOf,
  digestOf,
  loadKernelCases,
  loadScenarios,
  loadSigningCases,
  referenceKey,
  referenceVerdict,
  renderVectors,
  signEpochs,
  splitEntries,
  toHex,
  VECTOR_FILES,
  vectorUrl,
} from '../src/index.js';

const SLOW = { timeout: 60_000 };

test.each(VECTOR_FILES)('%s is what the generator makes', SLOW, (file) => {
  expect(readFileSync(vectorUrl(file), 'utf8').split('\n')).toEqual(renderVectors(file).split('\n'));
});

test('loaded kernel cases give their digests and anchors', SLOW, () => {
  for (const { name, epochs } of loadKernelCases()) {
    for (const epoch of epochs) {
      const entries = splitEntries(epoch, epoch.data);
      expect(entries ? digestOf(epoch.seed, entries) : null, name).toEqual(epoch.digest);
      expect(anchorOf(epoch.data), name).toBe(epoch.anchor);
    }
  }
});

test('loaded signing cases give their key ids and signatures', SLOW, () => {
  for (const signing of loadSigningCases()) {
    const key = referenceKey(signing);
    const signatures = signEpochs(key, signing.epochs, signing.start).map(({ signature }) => signature);
    expect(toHex(key.id), signing.name).toBe(signing.keyId);
    expect(signatures, signing.name).toEqual(signing.epochs.map(({ signature }) => signature));
  }
});

describe('the reference verifier', () => {
  test.each(loadScenarios())('finds $name $verdict', ({ keyId, proof, data, verdict }) => {
    expect(referenceVerdict(keyId, proof, data)).toBe(verdict);
  });
});
