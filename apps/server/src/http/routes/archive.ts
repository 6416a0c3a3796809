import { posix } from 'node:path';
import { api, devicePath, queryString } from '@coldseal/client';
import { using } from '@coldseal/engine/node';
import { ColdsealError } from '@coldseal/format';
import { Export, lengthOf } from '../../fleet/export.js';
import type { Fleet } from '../../fleet/fleet.js';
import { holdingsOf, segmentPage, umbrellaDetail, umbrellaPage } from '../../fleet/views.js';
import { openRequired, proofPath } from '../../storage/layout.js';
import {
  type App,
  answers,
  DOWNLOAD_ANSWERS,
  defaultToEmptyBody,
  EpochParams,
  IdParams,
  NameParams,
  RANGED_ANSWERS,
  sendBytes,
  sendSlices,
} from '../routing.js';

const tags = ['archive'];

export function segmentRoutes(app: App, fleet: Fleet): void {
  const paged = { tags, params: NameParams, querystring: api.PageQuery };

  app.get(
    '/devices/:name/segments',
    { schema: { ...paged, summary: "List a device's stored segments", response: answers(api.SegmentPage) } },
    async ({ params, query }) => segmentPage(await holdingsOf(fleet, params.name), query),
  );

  app.get(
    '/devices/:name/umbrellas',
    { schema: { ...paged, summary: "List a device's umbrellas", response: answers(api.UmbrellaPage) } },
    async ({ params, query }) => umbrellaPage(await holdingsOf(fleet, params.name), query),
  );

  app.get(
    '/devices/:name/epochs/:epoch/umbrella',
    {
      schema: {
        tags,
        summary: 'Check the umbrella of an epoch, and locate its epochs',
        params: EpochParams,
        response: answers(api.UmbrellaDetail),
      },
    },
    ({ params }) => umbrellaDetail(fleet, params.name, params.epoch),
  );

  for (const part of ['data', 'proof']) {
    app.get(
      `/segments/:id/${part}`,
      {
        schema: {
          tags,
          summary: `Download a segment's ${part}, or a byte range of it`,
          params: IdParams,
          response: RANGED_ANSWERS,
        },
      },
      async (request, reply) => {
        const segment = await fleet.catalogue.segments.find(request.params.id);
        if (!segment) throw new ColdsealError('not-found', `There is no segment ${request.params.id}.`);
        const path = part === 'data' ? segment.path : proofPath(segment.path);
        const end = await using(openRequired(fleet.storage, path), async ({ size }) => size);
        return sendSlices(request, reply, fleet.storage, posix.basename(path), [{ path, start: 0, end }]);
      },
    );
  }
}

export function exportRoutes(app: App, fleet: Fleet): void {
  const pinned = { tags, params: NameParams, querystring: api.ExportQuery };

  app.post(
    '/devices/:name/exports',
    {
      preValidation: defaultToEmptyBody,
      schema: {
        tags,
        summary: 'Get the addresses of an export',
        description:
          'It covers all that was acknowledged, unless narrowed, and is rounded out to whole epochs.',
        params: NameParams,
        body: api.ExportRequest,
        response: answers(api.Export),
      },
    },
    async ({ params: { name }, body }) => {
      const holdings = await fleet.distiller.now(name);
      const snapshot = holdings.segments.reduce((most, { id }) => Math.max(most, id), 0);
      const opened = await Export.open(fleet, holdings, body, snapshot);
      const urlOf = (part: string): string =>
        devicePath(name, `/export/${part}${queryString({ ...body, snapshot })}`);
      return {
        dataUrl: urlOf('data'),
        proofUrl: urlOf('proof'),
        entries: await opened.entries(),
        bytes: lengthOf(await opened.data()),
      };
    },
  );

  app.get(
    '/devices/:name/export/data',
    {
      schema: {
        ...pinned,
        summary: "Download an export's data, or a byte range of it",
        response: RANGED_ANSWERS,
      },
    },
    async (request, reply) => {
      const { params, query } = request;
      const opened = await Export.open(fleet, await holdingsOf(fleet, params.name), query, query.snapshot);
      return sendSlices(request, reply, fleet.storage, `${params.name}.log`, await opened.data());
    },
  );

  app.get(
    '/devices/:name/export/proof',
    { schema: { ...pinned, summary: "Download an export's proof", response: DOWNLOAD_ANSWERS } },
    async ({ params, query }, reply) => {
      const opened = await Export.open(fleet, await holdingsOf(fleet, params.name), query, query.snapshot);
      return sendBytes(reply, `${params.name}.log.proof`, opened.proof());
    },
  );
}
