import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { loadKernel } from '@coldseal/engine/node';
import { Workspace } from '../support/command.js';
import { logText } from '../support/logs.js';
import { benchBrowser } from './browser.js';
import { benchLargeFile, benchSmall } from './files.js';
import { writeLines, writeRecords } from './inputs.js';
import { benchService } from './service.js';

const MIB = 2 ** 20;
/** Loghub's sample, used where it has been put beside the checkout. */
const USUAL_SAMPLE = '../shared/logs/OpenSSH_2k.log';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sample: { type: 'string' }, mib: { type: 'string', default: '2048' } },
});
const samplePath = values.sample ?? (existsSync(USUAL_SAMPLE) ? USUAL_SAMPLE : undefined);
const sample = samplePath ? readFileSync(samplePath) : Buffer.from(logText(2000));
const bytes = Number(values.mib) * MIB;
const chromium = process.env.COLDSEAL_CHROMIUM;

const PARTS: Record<string, [title: string, run: (workspace: Workspace) => Promise<void> | void]> = {
  small: ['The sample alone', (workspace) => benchSmall(workspace, sample)],
  lines: [
    `${values.mib} MiB of lines`,
    (workspace) => benchLargeFile(workspace, writeLines(workspace.folder, 'lines.log', sample, bytes), 1.5),
  ],
  records: [
    `${values.mib} MiB of 32-byte records`,
    (workspace) => benchLargeFile(workspace, writeRecords(workspace.folder, 'records.bin', 32, bytes), 0.8),
  ],
  browser: [
    `${bytes / 8 / MIB} MiB of lines in Chromium`,
    (workspace) =>
      chromium
        ? benchBrowser(workspace, chromium, writeLines(workspace.folder, 'lines.log', sample, bytes / 8))
        : console.log('  Skipped: Chromium is not installed.'),
  ],
  service: [
    `${values.mib} MiB of lines through the service`,
    (workspace) => benchService(workspace, writeLines(workspace.folder, 'lines.log', sample, bytes)),
  ],
};

const unknown = positionals.find((name) => !(name in PARTS));
if (unknown)
  throw new Error(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(', ')}.`);

console.log(
  `${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}, ${(await loadKernel('auto')).backend}`,
);
console.log(
  `Lines are ${samplePath ? `from ${basename(samplePath)}` : 'generated; give a real log with --sample'}.`,
);
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  const [title, run] = PARTS[name];
  console.log(`\n${title}`);
  const workspace = new Workspace();
  try {
    await run(workspace);
  } finally {
    workspace.remove();
  }
}
