import { type Generated, type Kysely, type Migration, Migrator } from 'kysely';
import type { Credential, DeviceRecord, KeyRecord, SegmentKind } from './catalogue.js';

type Row<Fields> = Omit<Fields, 'id'> & { id: Generated<number> };

export interface Tables {
  /** `rank` is the status's place in STATUSES, so that an index gives the inventory's order. */
  devices: Row<Omit<DeviceRecord, 'demo' | 'status'> & { demo: number; rank: number }>;
  keys: KeyRecord & { deviceId: number };
  segments: Row<{
    deviceId: number;
    kind: SegmentKind;
    path: string;
    firstEpoch: number;
    nextEpoch: number;
    facts: string;
    lastCheck: string | null;
  }>;
  leftovers: { path: string };
  audits: Row<{
    deviceId: number;
    request: string;
    startedAt: number;
    finishedAt: number | null;
    bytes: number;
    report: string | null;
  }>;
  credentials: Row<Credential & { hash: string }>;
}

export type Database = Kysely<Tables>;

const first: Migration = {
  async up({ schema }) {
    // Ids are never reused: exports and running audits refer to them.
    const numbered = (name: string) =>
      schema.createTable(name).addColumn('id', 'integer', (column) => column.primaryKey().autoIncrement());
    const ofDevice = (name: string) =>
      numbered(name).addColumn('deviceId', 'integer', (column) =>
        column.notNull().references('devices.id').onDelete('cascade'),
      );
    const create = (
      start: ReturnType<typeof numbered>,
      columns: Record<string, 'text' | 'bigint'>,
    ): Promise<void> =>
      Object.entries(columns)
        .reduce(
          (table, [name, type]) =>
            table.addColumn(name.replace('?', ''), type, (column) =>
              name.endsWith('?') ? column : column.notNull(),
            ),
          start,
        )
        .execute();

    await create(numbered('devices'), {
      name: 'text',
      keyId: 'text',
      demo: 'bigint',
      startEpoch: 'bigint',
      nextEpoch: 'bigint',
      'chain?': 'text',
      epochs: 'bigint',
      entries: 'bigint',
      bytes: 'bigint',
      rank: 'bigint',
      summary: 'text',
      enrolledAt: 'bigint',
      'lastHeardAt?': 'bigint',
      'auditedAt?': 'bigint',
    });
    await create(ofDevice('keys'), { keyId: 'text', firstEpoch: 'bigint', capacity: 'bigint' });
    await create(ofDevice('segments'), {
      kind: 'text',
      path: 'text',
      firstEpoch: 'bigint',
      nextEpoch: 'bigint',
      facts: 'text',
      'lastCheck?': 'text',
    });
    await create(numbered('leftovers'), { path: 'text' });
    await create(ofDevice('audits'), {
      request: 'text',
      startedAt: 'bigint',
      'finishedAt?': 'bigint',
      bytes: 'bigint',
      'report?': 'text',
    });
    await create(numbered('credentials'), {
      hash: 'text',
      kind: 'text',
      name: 'text',
      'device?': 'text',
      'expiresAt?': 'bigint',
    });

    const index = (table: string, ...columns: string[]) =>
      schema
        .createIndex([table, ...columns].join('_'))
        .on(table)
        .columns(columns);
    for (const unique of [
      index('devices', 'name'),
      index('devices', 'keyId'),
      index('keys', 'keyId'),
      index('credentials', 'hash'),
    ]) {
      await unique.unique().execute();
    }
    for (const plain of [
      index('devices', 'rank', 'name'),
      index('keys', 'deviceId'),
      index('segments', 'deviceId', 'nextEpoch'),
      index('segments', 'kind', 'deviceId'),
      index('audits', 'deviceId'),
      index('leftovers', 'path'),
      index('credentials', 'kind', 'device'),
      index('credentials', 'expiresAt'),
    ]) {
      await plain.execute();
    }
  },
};

export async function migrate(db: Database): Promise<void> {
  const migrator = new Migrator({ db, provider: { getMigrations: async () => ({ '0001': first }) } });
  const { error } = await migrator.migrateToLatest();
  if (error) throw error;
}
