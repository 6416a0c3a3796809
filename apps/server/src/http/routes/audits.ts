import { setTimeout } from 'node:timers/promises';
import { api } from '@coldseal/client';
import { ColdsealError } from '@coldseal/format';
import type { Fleet } from '../../fleet/fleet.js';
import { requireDevice } from '../../fleet/parts.js';
import { auditView } from '../../fleet/views.js';
import { type App, AuditParams, answers, defaultToEmptyBody, NameParams } from '../routing.js';

const HISTORY_LENGTH = 20;

export function auditRoutes(app: App, fleet: Fleet): void {
  const { auditor, catalogue } = fleet;
  const tags = ['audits'];

  async function auditAfter(name: string, id: number, seconds = 0): Promise<api.Audit> {
    await Promise.race([
      auditor.running(id)?.finished,
      setTimeout(seconds * 1000, undefined, { ref: false }),
    ]);
    const audit = await catalogue.audits.find(id);
    if (audit?.device !== name) throw new ColdsealError('not-found', `${name} has no audit ${id}.`);
    return auditView(audit, auditor.running(id)?.progress);
  }

  app.post(
    '/devices/:name/audits',
    {
      preValidation: defaultToEmptyBody,
      schema: {
        tags,
        summary: 'Start an audit',
        description:
          'It covers all that was acknowledged, unless narrowed. The report is present once it has finished.',
        params: NameParams,
        querystring: api.WaitQuery,
        body: api.AuditRequest,
        response: answers(api.Audit),
      },
    },
    async ({ params, query, body }) =>
      auditAfter(params.name, await auditor.start(params.name, body), query.wait),
  );

  app.get(
    '/devices/:name/audits/:id',
    {
      schema: {
        tags,
        summary: 'Follow an audit',
        params: AuditParams,
        querystring: api.WaitQuery,
        response: answers(api.Audit),
      },
    },
    ({ params, query }) => auditAfter(params.name, params.id, query.wait),
  );

  app.get(
    '/devices/:name/audits',
    {
      schema: {
        tags,
        summary: "List a device's audits",
        params: NameParams,
        response: answers(api.AuditHistory),
      },
    },
    async ({ params }) => {
      const audits = await catalogue.audits.latest(
        (await requireDevice(fleet, params.name)).id,
        HISTORY_LENGTH,
      );
      return { audits: audits.map((audit) => auditView(audit, auditor.running(audit.id)?.progress)) };
    },
  );
}
