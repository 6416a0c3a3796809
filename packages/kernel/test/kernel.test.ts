import { createHash } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { concat, itemsOf, LIMITS, LINES, planOf, shapesOf, toHex } from '@coldseal/format';
import { BACKENDS, backendsOf, bindKernel } from '@coldseal/kernel';
import { loadNativeCall } from '@coldseal/kernel/native';
import * as reference from '@coldseal/vectors';
import { loadWasmCall } from '@coldseal/wasm';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compileSanitized } from '../../../e2e/support/c.js';
import { compiler, hasSanitizers } from '../../../scripts/toolchains.js';
import { kernelFlags, kernelSources } from '../sources.js';

const calls = { native: loadNativeCall(), wasm: await loadWasmCall() };
const cases = reference.loadKernelCases();
const seed = new Uint8Array(16).fill(7);

test.skipIf(!compiler)('the addon was built', () => expect(calls.native).toBeDefined());
test('WebAssembly runs its vector back end', () =>
  expect(bindKernel('wasm', calls.wasm).backend).toBe('wasm simd'));

for (const [host, call] of Object.entries(calls)) {
  for (const backend of BACKENDS.filter((name) => host === 'native' || name !== 'sha-ni')) {
    describe.skipIf(!call || !backendsOf(call).includes(backend))(`${host} ${backend}`, () => {
      const kernel = bindKernel(host, call, backend);

      test('matches every vector', () => {
        for (const { name, epochs } of cases) {
          const data = concat(epochs.map((epoch) => epoch.data));
          const { digests, framed } = kernel.digestEpochs(
            data,
            planOf(epochs),
            concat(epochs.map((epoch) => epoch.seed)),
          );
          const computed = epochs.map((_, i) => (framed[i] ? toHex(itemsOf(digests, 32, i)) : null));
          expect(computed, name).toEqual(epochs.map(({ digest }) => digest && toHex(digest)));
          expect([...kernel.anchorEpochs(data, planOf(epochs))], name).toEqual(
            epochs.map(({ anchor }) => anchor),
          );
        }
      });

      test('hashes every length as SHA-256 does', () => {
        for (let size = 1; size < 200; size++) {
          const messages = reference.filler('sha', 7 * size);
          const expected = Array.from({ length: 7 }, (_, i) =>
            createHash('sha256')
              .update(itemsOf(messages, size, i))
              .digest('hex'),
          );
          expect(toHex(kernel.hashEach(messages, size))).toBe(expected.join(''));
        }
      });

      test('splits any bytes into epochs, whose digests match the reference', () => {
        const piece = fc.oneof(
          fc.constant(Uint8Array.of(10)),
          fc.uint8Array({ maxLength: 300, size: 'max' }),
        );
        const property = fc.property(
          fc.array(piece, { maxLength: 120, size: 'max' }),
          fc.integer({ min: 1, max: 40 }),
          (pieces, most) => {
            const data = concat(pieces);
            const plan = kernel.splitEpochs(data, LINES, most, true);
            const shapes = shapesOf(plan);
            const { digests } = kernel.digestEpochs(data, plan, concat(shapes.map(() => seed)));
            let offset = 0;
            const expected = shapes.map((shape) => {
              offset += shape.byteLength;
              return reference.digestOf(
                seed,
                reference.splitEntries(shape, data.subarray(offset - shape.byteLength, offset)),
              );
            });
            expect(offset).toBe(data.length);
            expect(shapes.slice(0, -1).filter(({ count }) => count !== most)).toEqual([]);
            expect(toHex(digests)).toBe(toHex(concat(expected)));
          },
        );
        fc.assert(property, { numRuns: 40 });
      });
    });
  }
}

describe('the operations around hashing', () => {
  const kernel = bindKernel('wasm', calls.wasm);

  test('sums any 32-byte numbers mod q', () => {
    const value = fc.oneof(
      fc.uint8Array({ minLength: 32, maxLength: 32 }),
      fc.constant(new Uint8Array(32).fill(255)),
    );
    const property = fc.property(fc.array(value, { maxLength: 50 }), (values) => {
      expect(reference.fromLittleEndian(kernel.sumScalars(concat(values)))).toBe(
        reference.sumScalars(values),
      );
    });
    fc.assert(property);
  });

  test('finds an anchor at any offset', () => {
    const data = reference.filler('haystack', 5000);
    const property = fc.property(fc.nat(3000), fc.integer({ min: 3, max: 10 }), (offset, power) => {
      const anchor = reference.anchorOf(data.subarray(offset, offset + 2 ** power));
      expect([...kernel.findAnchors(data, 2 ** power, Uint32Array.of(anchor)).hits]).toEqual([
        offset,
        anchor,
      ]);
    });
    fc.assert(property);
  });

  test('cuts only a line that fits no epoch', () => {
    const data = new Uint8Array(LIMITS.epochBytes + 10).fill(65);
    data[1] = data[data.length - 1] = 10;
    expect(shapesOf(kernel.splitEpochs(data, LINES, 256, true))).toMatchObject([
      { count: 1, byteLength: 2, openLength: 0 },
      { count: 1, byteLength: LIMITS.epochBytes, openLength: LIMITS.epochBytes },
      { count: 1, byteLength: 8, openLength: 0 },
    ]);
  });

  test('refuses a plan that overruns its data', () => {
    const plan = planOf([{ ...LINES, count: 1, byteLength: 9, openLength: 0 }]);
    expect(() => kernel.digestEpochs(new Uint8Array(8), plan, seed)).toThrow(
      'refused the arguments of digestEpochs',
    );
  });
});

test.skipIf(!hasSanitizers())('random epochs, well framed or not, touch no memory but their own', () => {
  const stress = compileSanitized([
    ...kernelFlags,
    fileURLToPath(new URL('stress.c', import.meta.url)),
    ...kernelSources,
  ]);
  const [framed, unframed] = stress.run().split(' ').map(Number);
  stress.remove();
  expect(framed).toBeGreaterThan(1000);
  expect(unframed).toBeGreaterThan(10);
});
