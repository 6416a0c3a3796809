import { rmSync } from 'node:fs';
import type { Workspace } from '../support/command.js';
import { startService } from '../support/service.js';
import type { Input } from './inputs.js';
import { race, report, timeColdseal } from './measure.js';

/** The service and its client share the machine. */
export async function benchService(workspace: Workspace, { name, bytes, entries }: Input): Promise<void> {
  const service = await startService(workspace);
  try {
    const keyId = await workspace.ok(
      'keygen',
      '--out',
      'device',
      '--epochs',
      String(Math.ceil(entries / 256) + 1),
    );
    await workspace.ok('enroll', 'device', '--key', 'device.key');
    const ship = await timeColdseal(workspace, ['ship', '--key', 'device.key', name]);
    await workspace.ok('audit', 'device');
    const times = await race(3, {
      export() {
        for (const file of ['export.log', 'export.log.proof']) rmSync(workspace.path(file), { force: true });
        return timeColdseal(workspace, ['export', 'device', '--out', 'export.log']);
      },
      verify: () => timeColdseal(workspace, ['verify', '--trust', keyId, 'export.log']),
      audit: () => timeColdseal(workspace, ['audit', 'device']),
    });
    report.figure('ship: sign, upload, check and store', entries / ship.seconds / 1e6, 'M entries/s');
    report.figure('ship, peak memory', ship.megabytes, 'MB');
    report.figure('audit', entries / times.audit.seconds / 1e6, 'M entries/s');
    report.figure('audit against verify', times.verify.seconds / times.audit.seconds, 'times');
    report.figure('export', bytes / times.export.seconds / 1e9, 'GB/s');
  } finally {
    await service.stop();
  }
}
