import { api } from '@coldseal/client';
import { LIMITS } from '@coldseal/format';
import { issueCredential } from '../../credentials.js';
import { loadDemo, removeDemo } from '../../demo/fleet.js';
import { addSuccessor, enrol, standingOf } from '../../fleet/enrolment.js';
import type { Fleet } from '../../fleet/fleet.js';
import { ingest } from '../../fleet/ingest.js';
import { deviceDetail, deviceView } from '../../fleet/views.js';
import { type App, answers, bytesOf, NameParams } from '../routing.js';

export function deviceRoutes(app: App, fleet: Fleet): void {
  const { catalogue } = fleet;
  const tags = ['devices'];
  const params = NameParams;
  const asDevice = { access: 'device' } as const;

  app.get(
    '/devices',
    {
      schema: {
        tags,
        summary: 'List devices, worst first',
        querystring: api.DeviceQuery,
        response: answers(api.Inventory),
      },
    },
    async ({ query: { search, status, offset, limit } }) => {
      const { devices, total } = await catalogue.devices.list({ search, status, offset, limit });
      return { devices: devices.map(deviceView), total, fleet: await catalogue.devices.totals() };
    },
  );

  app.get(
    '/devices/:name',
    {
      schema: {
        tags,
        summary: "Show a device, with its segments' latest findings",
        params,
        response: answers(api.DeviceDetail),
      },
    },
    (request) => deviceDetail(fleet, request.params.name),
  );

  app.put(
    '/devices/:name',
    {
      config: { binaryBody: true },
      bodyLimit: LIMITS.publicKeyBytes,
      schema: {
        tags,
        summary: 'Enrol a device with its .pub file',
        description: "Repeating it with the same key replaces the device's token.",
        params,
        querystring: api.EnrolQuery,
        response: answers(api.Enrolment),
      },
    },
    async (request) => {
      const { name } = request.params;
      const device = await enrol(
        fleet,
        { name, startEpoch: request.query.epoch ?? 0, demo: false },
        bytesOf(request),
      );
      await catalogue.credentials.revoke('device', { device: name });
      return {
        device: deviceView(device),
        token: (await issueCredential(catalogue, 'device', { device: name })).token,
      };
    },
  );

  app.put(
    '/devices/:name/successor',
    {
      config: { ...asDevice, binaryBody: true },
      bodyLimit: LIMITS.publicKeyBytes,
      schema: {
        tags,
        summary: 'Add the .pub file of a key that was handed over to',
        params,
        response: answers(api.Standing),
      },
    },
    async (request) => {
      await addSuccessor(fleet, request.params.name, bytesOf(request));
      return standingOf(fleet, request.params.name);
    },
  );

  app.get(
    '/devices/:name/standing',
    {
      config: asDevice,
      schema: {
        tags,
        summary: "Say how far the device's log has arrived",
        params,
        response: answers(api.Standing),
      },
    },
    (request) => standingOf(fleet, request.params.name),
  );

  app.post(
    '/devices/:name/epochs',
    {
      config: { ...asDevice, binaryBody: true },
      bodyLimit: LIMITS.uploadBytes,
      schema: {
        tags,
        summary: 'Upload signed epochs',
        description: 'The receipt comes once they are durable. An upload may be repeated.',
        params,
        response: answers(api.Receipt),
      },
    },
    async (request) => {
      const receipt = await ingest(fleet, request.params.name, bytesOf(request));
      fleet.distiller.soon(request.params.name);
      return receipt;
    },
  );

  const demo = { tags: ['demo'], response: answers(api.Done) };
  app.put('/demo', { schema: { ...demo, summary: 'Load the demo fleet afresh' } }, () =>
    loadDemo(fleet).then(() => ({})),
  );
  app.delete('/demo', { schema: { ...demo, summary: 'Remove the demo fleet' } }, () =>
    removeDemo(fleet).then(() => ({})),
  );
}
