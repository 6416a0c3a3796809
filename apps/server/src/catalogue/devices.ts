import { api } from '@coldseal/client';
import { ColdsealError, totalOf } from '@coldseal/format';
import { type Selectable, sql } from 'kysely';
import type { DeviceCatalogue, DeviceRecord, KeyRecord } from './catalogue.js';
import type { Database, Tables } from './tables.js';

export function rankOf(status: api.Status): number {
  return api.STATUSES.indexOf(status);
}

export function deviceOf({ rank, demo, ...row }: Selectable<Tables['devices']>): DeviceRecord {
  return { ...row, demo: demo === 1, status: api.STATUSES[rank] };
}

async function insertKey(db: Database, deviceId: number, key: KeyRecord): Promise<void> {
  if (await db.selectFrom('keys').select('deviceId').where('keyId', '=', key.keyId).executeTakeFirst()) {
    throw new ColdsealError('conflict', 'This key belongs to another device.');
  }
  await db
    .insertInto('keys')
    .values({ ...key, deviceId })
    .execute();
}

export function deviceCatalogue(db: Database): DeviceCatalogue {
  return {
    add: (device, key) =>
      db.transaction().execute(async (within) => {
        const rival = await within
          .selectFrom('devices')
          .select('name')
          .where((row) => row.or([row('name', '=', device.name), row('keyId', '=', device.keyId)]))
          .executeTakeFirst();
        if (rival) throw new ColdsealError('conflict', `This key is already enrolled, as ${rival.name}.`);
        const row = await within
          .insertInto('devices')
          .values({
            ...device,
            demo: Number(device.demo),
            nextEpoch: device.startEpoch,
            epochs: 0,
            entries: 0,
            bytes: 0,
            rank: rankOf('empty'),
            enrolledAt: Date.now(),
          })
          .returningAll()
          .executeTakeFirstOrThrow();
        await insertKey(within, row.id, key);
        return deviceOf(row);
      }),

    async find(name) {
      const row = await db.selectFrom('devices').selectAll().where('name', '=', name).executeTakeFirst();
      return row && deviceOf(row);
    },

    async list({ search, status, demo, offset = 0, limit = 100 }) {
      let matching = db.selectFrom('devices');
      if (search) {
        const pattern = `%${search.toLowerCase().replace(/[!%_]/g, '!$&')}%`;
        matching = matching.where(sql<boolean>`lower(name) like ${pattern} escape '!'`);
      }
      if (status) matching = matching.where('rank', '=', rankOf(status));
      if (demo !== undefined) matching = matching.where('demo', '=', Number(demo));
      const rows = await matching
        .selectAll()
        .orderBy('rank')
        .orderBy('name')
        .limit(limit)
        .offset(offset)
        .execute();
      const { total } = await matching
        .select(({ fn }) => fn.countAll<number>().as('total'))
        .executeTakeFirstOrThrow();
      return { devices: rows.map(deviceOf), total };
    },

    async totals() {
      const groups = await db
        .selectFrom('devices')
        .select(({ fn }) => [
          'rank',
          fn.countAll<number>().as('devices'),
          fn.sum<number>('demo').as('demoDevices'),
          fn.sum<number>('entries').as('entries'),
          fn.sum<number>('bytes').as('bytes'),
        ])
        .groupBy('rank')
        .orderBy('rank')
        .execute();
      const sum = (field: keyof (typeof groups)[number]): number => totalOf(groups, (group) => group[field]);
      return {
        devices: sum('devices'),
        demoDevices: sum('demoDevices'),
        entries: sum('entries'),
        bytes: sum('bytes'),
        statuses: groups.map(({ rank, devices }) => ({ status: api.STATUSES[rank], devices })),
      };
    },

    addKey: (deviceId, key) => insertKey(db, deviceId, key),

    keys: (deviceId) =>
      db
        .selectFrom('keys')
        .select(['keyId', 'firstEpoch', 'capacity'])
        .where('deviceId', '=', deviceId)
        .orderBy('firstEpoch')
        .execute(),

    async setStatus(deviceId, { status, summary, auditedAt }) {
      await db
        .updateTable('devices')
        .set({ rank: rankOf(status), summary, auditedAt })
        .where('id', '=', deviceId)
        .execute();
    },

    remove: (deviceId, paths) =>
      db.transaction().execute(async (within) => {
        for (const path of paths) await within.insertInto('leftovers').values({ path }).execute();
        await within.deleteFrom('devices').where('id', '=', deviceId).execute();
      }),
  };
}
