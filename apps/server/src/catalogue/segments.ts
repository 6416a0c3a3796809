import type { Selectable } from 'kysely';
import type { NewSegment, SegmentCatalogue, SegmentRecord } from './catalogue.js';
import { deviceOf, rankOf } from './devices.js';
import type { Database, Tables } from './tables.js';

export const AWAITING_AUDIT = 'New entries await their first audit.';

function segmentOf({ id, kind, path, facts, lastCheck }: Selectable<Tables['segments']>): SegmentRecord {
  return {
    id,
    kind,
    path,
    facts: JSON.parse(facts),
    check: lastCheck === null ? undefined : JSON.parse(lastCheck),
  };
}

async function insert(
  db: Database,
  deviceId: number,
  { kind, path, facts, check }: NewSegment,
): Promise<void> {
  const range = { firstEpoch: facts.start.epoch, nextEpoch: facts.end.epoch };
  const json = { facts: JSON.stringify(facts), lastCheck: check ? JSON.stringify(check) : null };
  await db
    .insertInto('segments')
    .values({ deviceId, kind, path, ...range, ...json })
    .execute();
}

function ofDevice(db: Database, deviceId: number) {
  return db
    .selectFrom('segments')
    .selectAll()
    .where('deviceId', '=', deviceId)
    .orderBy('firstEpoch')
    .orderBy('id');
}

function deviceRow(db: Database, deviceId: number): Promise<Selectable<Tables['devices']>> {
  return db.selectFrom('devices').selectAll().where('id', '=', deviceId).executeTakeFirstOrThrow();
}

export function segmentCatalogue(db: Database): SegmentCatalogue {
  return {
    acknowledge: (deviceId, segments) =>
      db.transaction().execute(async (within) => {
        const { id, name, keyId, ...device } = await deviceRow(within, deviceId);
        device.lastHeardAt = Date.now();
        for (const segment of segments) {
          await insert(within, id, segment);
          if (device.rank > rankOf('unaudited'))
            Object.assign(device, { rank: rankOf('unaudited'), summary: AWAITING_AUDIT });
          if (segment.kind !== 'inbox') continue;
          const { start, end, bytes } = segment.facts;
          device.epochs += end.epoch - start.epoch;
          device.entries += end.entry - start.entry;
          device.bytes += bytes;
          if (end.epoch > device.nextEpoch) Object.assign(device, { nextEpoch: end.epoch, chain: end.chain });
        }
        await within.updateTable('devices').set(device).where('id', '=', id).execute();
      }),

    holdings: (deviceId) =>
      db.transaction().execute(async (within) => ({
        device: deviceOf(await deviceRow(within, deviceId)),
        segments: (await ofDevice(within, deviceId).execute()).map(segmentOf),
      })),

    overlapping: async (deviceId, firstEpoch, nextEpoch) =>
      (
        await ofDevice(db, deviceId)
          .where('nextEpoch', '>', firstEpoch)
          .where('firstEpoch', '<', nextEpoch)
          .execute()
      ).map(segmentOf),

    inbox: async (deviceId) =>
      (await ofDevice(db, deviceId).where('kind', '=', 'inbox').execute()).map(segmentOf),

    async devicesWithNews() {
      const rows = await db
        .selectFrom('segments')
        .innerJoin('devices', 'devices.id', 'deviceId')
        .select('name')
        .distinct()
        .where((row) => row.or([row('kind', '=', 'inbox'), row('lastCheck', 'is', null)]))
        .execute();
      return rows.map(({ name }) => name);
    },

    async find(id) {
      const row = await db.selectFrom('segments').selectAll().where('id', '=', id).executeTakeFirst();
      return row && segmentOf(row);
    },

    replace: (deviceId, pieces, segment) =>
      db.transaction().execute(async (within) => {
        await insert(within, deviceId, segment);
        await within
          .deleteFrom('segments')
          .where(
            'id',
            'in',
            pieces.map(({ id }) => id),
          )
          .execute();
        await within.deleteFrom('leftovers').where('path', '=', segment.path).execute();
        await within
          .insertInto('leftovers')
          .values(pieces.map(({ path }) => ({ path })))
          .execute();
      }),

    async promote(pieces) {
      await db
        .updateTable('segments')
        .set({ kind: 'archived' })
        .where(
          'id',
          'in',
          pieces.map(({ id }) => id),
        )
        .execute();
    },

    async saveCheck(id, check) {
      await db
        .updateTable('segments')
        .set({ lastCheck: JSON.stringify(check) })
        .where('id', '=', id)
        .execute();
    },

    async addLeftover(path) {
      await db.insertInto('leftovers').values({ path }).execute();
    },

    leftovers: async () =>
      (await db.selectFrom('leftovers').select('path').execute()).map(({ path }) => path),

    forgetLeftovers: (paths) =>
      db.transaction().execute(async (within) => {
        for (const path of paths) await within.deleteFrom('leftovers').where('path', '=', path).execute();
      }),
  };
}
