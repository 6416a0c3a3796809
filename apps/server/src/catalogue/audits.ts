import type { AuditCatalogue, AuditRecord } from './catalogue.js';
import type { Database } from './tables.js';

type AuditRow = Omit<AuditRecord, 'request' | 'report'> & { request: string; report: string | null };

function auditOf({ request, report, ...row }: AuditRow): AuditRecord {
  return { ...row, request: JSON.parse(request), report: report === null ? undefined : JSON.parse(report) };
}

export function auditCatalogue(db: Database): AuditCatalogue {
  const all = db
    .selectFrom('audits')
    .innerJoin('devices', 'devices.id', 'deviceId')
    .select(['audits.id', 'name as device', 'request', 'startedAt', 'finishedAt', 'audits.bytes', 'report']);

  return {
    async start(deviceId, request) {
      const audit = { deviceId, request: JSON.stringify(request), startedAt: Date.now(), bytes: 0 };
      return (await db.insertInto('audits').values(audit).returning('id').executeTakeFirstOrThrow()).id;
    },
    async finish(id, report, bytes) {
      const result = { finishedAt: Date.now(), report: JSON.stringify(report), bytes };
      await db.updateTable('audits').set(result).where('id', '=', id).execute();
    },
    async find(id) {
      const row = await all.where('audits.id', '=', id).executeTakeFirst();
      return row && auditOf(row);
    },
    latest: async (deviceId, limit) =>
      (await all.where('deviceId', '=', deviceId).orderBy('audits.id', 'desc').limit(limit).execute()).map(
        auditOf,
      ),
    async finishAllOpen(report) {
      const result = { finishedAt: Date.now(), report: JSON.stringify(report) };
      await db.updateTable('audits').set(result).where('finishedAt', 'is', null).execute();
    },
  };
}
