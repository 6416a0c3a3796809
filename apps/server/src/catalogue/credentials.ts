import { type Expression, type SqlBool, sql } from 'kysely';
import type { CredentialCatalogue } from './catalogue.js';
import type { Database } from './tables.js';

const FIELDS = ['id', 'kind', 'name', 'device', 'expiresAt'] as const;

function unexpired(): Expression<SqlBool> {
  return sql`("expiresAt" is null or "expiresAt" > ${Date.now()})`;
}

export function credentialCatalogue(db: Database): CredentialCatalogue {
  return {
    async add(hash, credential) {
      await db.deleteFrom('credentials').where('expiresAt', '<=', Date.now()).execute();
      return db
        .insertInto('credentials')
        .values({ hash, ...credential })
        .returning(FIELDS)
        .executeTakeFirstOrThrow();
    },
    find: (hash) =>
      db
        .selectFrom('credentials')
        .select(FIELDS)
        .where('hash', '=', hash)
        .where(unexpired())
        .executeTakeFirst(),
    take: (hash, kind) =>
      db
        .deleteFrom('credentials')
        .where('hash', '=', hash)
        .where('kind', '=', kind)
        .where(unexpired())
        .returning(FIELDS)
        .executeTakeFirst(),
    list: (kind) =>
      db
        .selectFrom('credentials')
        .select(FIELDS)
        .where('kind', '=', kind)
        .where(unexpired())
        .orderBy('id')
        .execute(),
    async revoke(kind, match) {
      const { numDeletedRows } = await db
        .deleteFrom('credentials')
        .where((row) => row.and({ kind, ...match }))
        .executeTakeFirstOrThrow();
      return numDeletedRows > 0;
    },
  };
}
