import type { api, Client } from '@coldseal/client';
import { ColdsealError, cannotCheck } from '@coldseal/format';
import { userClient } from '../connection.js';
import { note, progressOf } from '../output.js';
import { VerdictPrinter } from '../verdicts.js';

const PAGE = 1000;

/** Read whole before any audit starts, since audits reorder the inventory. */
async function devicesWithUploads(client: Client): Promise<string[]> {
  const devices = new Map<string, api.Device>();
  for (let offset = 0, total = 1; offset < total; offset += PAGE) {
    const page = await client.inventory({ offset, limit: PAGE });
    for (const device of page.devices) devices.set(device.name, device);
    total = page.total;
    if (offset + PAGE >= total && devices.size < total) {
      // Devices moved between pages meanwhile, and none may be missed.
      offset = -PAGE;
    }
  }
  const names: string[] = [];
  for (const { name, status } of devices.values()) {
    if (status === 'empty') note(`${name}: skipped, since it has uploaded nothing.`);
    else names.push(name);
  }
  if (names.length === 0)
    throw new ColdsealError('nothing-to-check', 'No device has uploaded anything, so nothing was checked.');
  return names.sort();
}

export async function audit(
  device: string | undefined,
  { json, ...request }: api.AuditRequest & { json?: boolean },
): Promise<void> {
  const printer = new VerdictPrinter(json);
  const client = userClient();
  const only = device ?? (await client.session()).device;
  for (const name of only === undefined ? await devicesWithUploads(client) : [only]) {
    const progress = progressOf(`auditing ${name}`);
    const report = await client
      .audit(name, request, ({ bytesDone, bytesTotal }) => progress(bytesDone, bytesTotal))
      .then(
        (finished) => finished.report,
        (error) => (error instanceof ColdsealError ? cannotCheck('', error) : Promise.reject(error)),
      );
    printer.add({ device: name }, report);
  }
}
