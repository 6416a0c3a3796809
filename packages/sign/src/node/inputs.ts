import { stat } from 'node:fs/promises';
import { type FileSource, openFile, using } from '@coldseal/engine/node';
import { ColdsealError } from '@coldseal/format';
import type { KeyFile } from './key-file.js';

async function identityOf(path: string): Promise<string | undefined> {
  const stats = await stat(path, { bigint: true }).catch(() => undefined);
  return stats && `${stats.dev}:${stats.ino}`;
}

/** Lends a file that is to be signed. A wildcard can name the key's own files too, and those are refused. */
export async function withInput<T>(
  key: KeyFile,
  path: string,
  use: (file: FileSource) => Promise<T>,
): Promise<T> {
  // Decided without opening it: closing a lock file would release the lock.
  const [identity, ...own] = await Promise.all([path, ...key.ownFiles].map(identityOf));
  if (identity && own.includes(identity)) {
    throw new ColdsealError('refused', `${path} belongs to the key and is not a log, so it was left out.`);
  }
  await key.checkBeside(path);
  return using(openFile(path), use);
}
