// The files that are kept beside a key.
import { openIfPresent, writeDurably } from '@coldseal/engine/node';
import {
  type ByteSource,
  ColdsealError,
  chunksOf,
  currentKey,
  equalBytes,
  type Key,
  readPublicFront,
} from '@coldseal/format';
import type { PublicFileLoader } from '../log-signer.js';

/** NAME.key has NAME.pub and NAME.token. */
export function besideKey(keyPath: string, extension: string): string {
  return keyPath.replace(/\.key$/, '') + extension;
}

export function publicPathOf(keyPath: string, key: Key): string {
  return besideKey(keyPath, key.firstEpoch === 0 ? '.pub' : '.successor.pub');
}

async function isFileOf(key: Key, source: ByteSource): Promise<boolean> {
  return readPublicFront(source).then(
    ({ lineage }) => equalBytes(currentKey(lineage).id, key.id),
    (error) => (error instanceof ColdsealError ? false : Promise.reject(error)),
  );
}

/** Reads the key's public file. One that is lost is derived, and stored again. */
export function publicFileLoader(keyPath: string): PublicFileLoader {
  return async (key, derive) => {
    const path = publicPathOf(keyPath, key);
    const advice = `Delete ${path}, and it will be made again from the key.`;
    const stored = await openIfPresent(path);
    if (stored && (await isFileOf(key, stored))) return { source: stored, advice };
    await stored?.close();
    const source = await derive();
    // A NAME.pub that is not this key's may be another's only copy.
    if (!stored || key.firstEpoch > 0) await writeDurably(path, chunksOf(source));
    return { source };
  };
}
