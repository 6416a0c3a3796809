import { openBrowserEngine } from '@coldseal/engine/browser';
import { blobSource, bytesSource, parseKeyId } from '@coldseal/format';
import { verifyArchive } from '@coldseal/verify';

/** Each gives lines a second. */
export interface PageBench {
  verify(keyId: string, threads: number, fromMemory: boolean): Promise<number>;
  webCrypto(): Promise<number>;
}

function chosenFiles(): File[] {
  return [...(document.querySelector('input')?.files ?? [])];
}

const bench: PageBench = {
  async verify(keyId, threads, fromMemory) {
    const [file, proof] = chosenFiles().map(blobSource);
    const data = fromMemory ? bytesSource(await file.read(0, file.size)) : file;
    const start = performance.now();
    const engine = await openBrowserEngine({ threads });
    const { verdict, entries } = await verifyArchive({ engine, data, proof, trust: parseKeyId(keyId) });
    const seconds = (performance.now() - start) / 1000;
    await engine.close();
    if (verdict !== 'intact') throw new Error(`The verdict is ${verdict}.`);
    return entries / seconds;
  },

  async webCrypto() {
    const bytes = await blobSource(chosenFiles()[0]).read(0, 2 ** 23);
    let lines = 0;
    const start = performance.now();
    for (
      let at = 0, end = bytes.indexOf(10) + 1;
      end > 0;
      at = end, end = bytes.indexOf(10, at) + 1, lines++
    ) {
      await crypto.subtle.digest('SHA-256', bytes.subarray(at, end) as Uint8Array<ArrayBuffer>);
    }
    return lines / ((performance.now() - start) / 1000);
  },
};

Object.assign(globalThis, { bench });
