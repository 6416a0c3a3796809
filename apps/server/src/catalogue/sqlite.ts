import { open } from 'node:fs/promises';
import { ColdsealError, messageOf } from '@coldseal/format';
import { Kysely, SqliteAdapter, type SqliteDatabase, SqliteDialect } from 'kysely';
import Sqlite from 'libsql';
import { auditCatalogue } from './audits.js';
import type { Catalogue } from './catalogue.js';
import { credentialCatalogue } from './credentials.js';
import { deviceCatalogue } from './devices.js';
import { segmentCatalogue } from './segments.js';
import { migrate, type Tables } from './tables.js';

/** SQLite can change its schema in a transaction, so a crash cannot leave half a migration. */
class Adapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

class Dialect extends SqliteDialect {
  override createAdapter(): Adapter {
    return new Adapter();
  }
}

export async function openSqliteCatalogue(path: string): Promise<Catalogue> {
  try {
    // SQLite gives its journals the permissions of this file.
    await (await open(path, 'a', 0o600)).close();
    const database = new Sqlite(path);
    // Full sync: a commit is what acknowledges an upload.
    database.exec(
      'pragma busy_timeout = 5000; pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on',
    );
    const db = new Kysely<Tables>({
      dialect: new Dialect({ database: database as unknown as SqliteDatabase }),
    });
    await migrate(db);
    return {
      devices: deviceCatalogue(db),
      segments: segmentCatalogue(db),
      audits: auditCatalogue(db),
      credentials: credentialCatalogue(db),
      close: () => db.destroy(),
    };
  } catch (error) {
    throw new ColdsealError('unreadable', `The catalogue ${path} could not be opened: ${messageOf(error)}`);
  }
}
