import { mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openEngine, openFile, tryLock, using, writeDurably } from '@coldseal/engine/node';
import { concat, MIB, planOf, toHex } from '@coldseal/format';
import { filler } from '@coldseal/vectors';
import { afterAll, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'coldseal-engine-'));
afterAll(() => rmSync(folder, { recursive: true }));

const EPOCHS = 1100;
const plan = planOf(
  Array(EPOCHS).fill({ framing: 'fixed', recordSize: 256, count: 256, byteLength: MIB / 16, openLength: 0 }),
);
const seeds = filler('seeds', 16 * EPOCHS);
const data = concat(Array(EPOCHS + 1).fill(filler('data', MIB / 16 + 1)));

test.each(['auto', 'wasm'])(
  'threads give what one call gives, and pass on a read error (%s)',
  async (backend) => {
    const path = join(folder, backend);
    writeFileSync(path, data);
    await using(openEngine({ backend, threads: 3 }), (engine) =>
      using(openFile(path), async (source) => {
        const request = { source, offset: 5, plan, seeds, withAnchors: true };
        const { digests, anchors } = await engine.digest(request);
        expect(toHex(digests)).toBe(toHex(engine.kernel.digestEpochs(data.subarray(5), plan, seeds).digests));
        expect(anchors).toEqual(engine.kernel.anchorEpochs(data.subarray(5), plan));
        truncateSync(path, 9 * MIB);
        await expect(engine.digest(request)).rejects.toMatchObject({
          code: 'unreadable',
          message: expect.stringContaining('shrank'),
        });
      }),
    );
  },
);

test('a lock admits one holder at a time', async () => {
  const path = join(folder, 'lock');
  await using(tryLock(path), async (held) => {
    expect(held).toBeDefined();
    expect(await tryLock(path)).toBeUndefined();
  });
  await using(tryLock(path), async (again) => expect(again).toBeDefined());
});

test('a write that fails, or may not replace, leaves the old file and no draft', async () => {
  const path = join(mkdtempSync(join(folder, 'write-')), 'file');
  writeFileSync(path, 'old');
  function* broken() {
    yield Uint8Array.of(1);
    throw new Error('broken');
  }
  await expect(writeDurably(path, broken())).rejects.toThrow('broken');
  await expect(writeDurably(path, [Uint8Array.of(1)], { exclusive: true })).rejects.toMatchObject({
    code: 'EEXIST',
  });
  expect(readFileSync(path, 'utf8')).toBe('old');
  expect(readdirSync(join(path, '..'))).toEqual(['file']);
});
