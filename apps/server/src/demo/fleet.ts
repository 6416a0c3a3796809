import { using } from '@coldseal/engine/node';
import { ColdsealError, utf8 } from '@coldseal/format';
import { removeLeftovers } from '../fleet/distiller.js';
import { enrol } from '../fleet/enrolment.js';
import type { Fleet } from '../fleet/fleet.js';
import { ingest } from '../fleet/ingest.js';
import { forEachJob } from '../jobs/runner.js';
import { keyPath, openRequired } from '../storage/layout.js';
import type { Storage } from '../storage/storage.js';
import { DEMO_DEVICES, type DemoDevice } from './devices.js';

/** No device can have this name, so its turn is free for the demo as a whole. */
const DEMO_TURN = '(demo)';

/** Rewrites a stored file behind the service's back, as an intruder would. */
async function tamper(
  storage: Storage,
  path: string,
  tampering: NonNullable<DemoDevice['tampering']>,
): Promise<void> {
  const bytes = await using(openRequired(storage, path), (file) => file.read(0, file.size));
  const lines = new TextDecoder().decode(bytes).split('\n');
  for (const { at, edit } of tampering) edit(lines, Math.floor(at * lines.length));
  await storage.remove(path);
  await storage.put(path, [utf8(lines.join('\n'))]);
}

async function addDevice(fleet: Fleet, { name, tampering, lostUpload }: DemoDevice): Promise<void> {
  const messages = await fleet.jobs.run('signDemoDevice', name);
  for (const [index, message] of messages.entries()) {
    if ('publicFile' in message) await enrol(fleet, { name, startEpoch: 0, demo: true }, message.publicFile);
    else if (index !== lostUpload) await ingest(fleet, name, message.upload);
  }
  const { segments } = await fleet.distiller.now(name);
  if (tampering) await tamper(fleet.storage, segments[0].path, tampering);
  await fleet.auditor.running(await fleet.auditor.start(name, {}))?.finished;
}

async function removeDevices(fleet: Fleet): Promise<void> {
  const { catalogue } = fleet;
  for (const { id, name } of (await catalogue.devices.list({ demo: true })).devices) {
    await fleet.writing.take(name, async () => {
      const { segments } = await catalogue.segments.holdings(id);
      const keys = await catalogue.devices.keys(id);
      const paths = [...segments.map(({ path }) => path), ...keys.map(({ keyId }) => keyPath(keyId))];
      await catalogue.devices.remove(id, paths);
      await removeLeftovers(fleet, paths);
    });
  }
}

/** The devices go through the same enrolment, ingest and audit as real ones. */
export function loadDemo(fleet: Fleet): Promise<void> {
  return fleet.writing.take(DEMO_TURN, async () => {
    await removeDevices(fleet);
    for (const { name } of DEMO_DEVICES) {
      if (await fleet.catalogue.devices.find(name)) {
        throw new ColdsealError('conflict', `A real device is named ${name}, which the demo needs.`);
      }
    }
    await forEachJob(fleet.jobs, DEMO_DEVICES, (device) => addDevice(fleet, device));
  });
}

export function removeDemo(fleet: Fleet): Promise<void> {
  return fleet.writing.take(DEMO_TURN, () => removeDevices(fleet));
}
