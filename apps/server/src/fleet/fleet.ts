import { cannotCheck } from '@coldseal/format';
import { MOUNT_MARKER } from '../storage/layout.js';
import { Auditor, INTERRUPTED } from './auditor.js';
import { Distiller, removeLeftovers } from './distiller.js';
import type { Parts } from './parts.js';

/** The service's work, apart from HTTP. */
export interface Fleet extends Parts {
  distiller: Distiller;
  auditor: Auditor;
  stop(): Promise<void>;
}

/** Also takes up whatever a crash or a stop left unfinished. */
export async function openFleet(parts: Parts): Promise<Fleet> {
  const { segments, audits } = parts.catalogue;
  const distiller = new Distiller(parts);
  const auditor = new Auditor(parts, distiller);
  if ((await parts.catalogue.devices.totals()).devices === 0) {
    const marker = await parts.storage.open(MOUNT_MARKER);
    await (marker ? marker.close() : parts.storage.put(MOUNT_MARKER, []));
  }
  await audits.finishAllOpen(cannotCheck('', INTERRUPTED));
  await removeLeftovers(parts, await segments.leftovers());
  for (const name of await segments.devicesWithNews()) distiller.soon(name);

  async function stop(): Promise<void> {
    distiller.stop();
    await auditor.stop();
    await parts.writing.idle();
  }
  return { ...parts, distiller, auditor, stop };
}
