import { writeFile } from 'node:fs/promises';
import { ColdsealError, messageOf } from '@coldseal/format';
import { hasCode } from './file.js';

export interface Lock {
  close(): Promise<void>;
}

/**
 * Undefined if another holds it. Node has no file locks, so this borrows SQLite's on an empty file.
 * The system drops it when its holder dies, so it never goes stale.
 */
export async function tryLock(path: string): Promise<Lock | undefined> {
  await writeFile(path, '', { flag: 'wx', mode: 0o600 }).catch(
    (error) => hasCode(error, 'EEXIST') || Promise.reject(error),
  );
  const { default: Sqlite } = await import('libsql');
  let database: InstanceType<typeof Sqlite> | undefined;
  try {
    database = new Sqlite(path);
    database.exec('pragma busy_timeout = 0; pragma journal_mode = off; begin exclusive');
    // On a file that it may only read, SQLite begins without a lock. Only a write shows that.
    database.exec('pragma user_version = 1');
    return { close: async () => void database?.close() };
  } catch (error) {
    database?.close();
    if (hasCode(error, 'SQLITE_BUSY')) return undefined;
    throw new ColdsealError('refused', `${path} cannot be locked: ${messageOf(error)}.`);
  }
}
