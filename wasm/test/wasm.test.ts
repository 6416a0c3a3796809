import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fromHex, MARK, planOf, toHex } from '@coldseal/format';
import { loadSigningCases, shapeOf } from '@coldseal/vectors';
import { WasmSigner } from '@coldseal/wasm';
import { expect, test } from 'vitest';
import { hasEmscripten } from '../../scripts/toolchains.js';

const inWasmFolder = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

test.each(loadSigningCases())('the signer matches the vector $name', async (signing) => {
  const signer = await WasmSigner.load();
  signer.start(signing.secret, { ...signing, id: fromHex(signing.keyId) }, signing.start);
  for (const [i, epoch] of signing.epochs.entries()) {
    const number = signing.start.epoch + i;
    const index = number - signing.firstEpoch;
    let signed: Uint8Array[];
    if (epoch.successor) {
      const successor = { id: epoch.successor, capacity: 2, firstEpoch: number + 1 };
      const { signature, chain, disclosed } = signer.handOver(
        new Uint8Array(32),
        successor,
        epoch.marks & ~MARK.handover,
        epoch,
      );
      signed = [signature, chain, disclosed];
    } else {
      expect(toHex(signer.nextSeeds(0, 1))).toBe(toHex(epoch.seed));
      expect(() => signer.disclose(index)).toThrow('not signed');
      const plan = planOf([shapeOf(epoch.framing, epoch.entries, epoch.recordSize)]);
      const { signatures, chain } = signer.sign(plan, Uint8Array.of(epoch.marks), epoch.digest, epoch);
      signed = [signatures, chain, signer.disclose(index)];
    }
    expect(signed.map((part) => toHex(part))).toEqual(
      [epoch.signature, epoch.chain, epoch.disclosed].map((part) => toHex(part)),
    );
  }
});

// The first run of Emscripten also builds its C library.
test.skipIf(!hasEmscripten())(
  'the sources rebuild the committed modules byte for byte',
  { timeout: 900_000 },
  () => {
    const folder = mkdtempSync(join(tmpdir(), 'coldseal-wasm-'));
    execFileSync(process.execPath, [inWasmFolder('build.js'), folder], { stdio: 'pipe' });
    for (const name of ['kernel.wasm', 'signer.wasm']) {
      expect(
        readFileSync(join(folder, name)).equals(readFileSync(inWasmFolder(name))),
        `${name}: run npm run build:wasm`,
      ).toBe(true);
    }
    rmSync(folder, { recursive: true });
  },
);
