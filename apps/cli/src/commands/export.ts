import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { api } from '@coldseal/client';
import { renameDurably, writeDurably } from '@coldseal/engine/node';
import { ColdsealError, counted, messageOf } from '@coldseal/format';
import { userClient } from '../connection.js';
import { note, print, progressOf } from '../output.js';

async function* bodyOf(response: Response, onBytes?: (done: number) => void): AsyncGenerator<Uint8Array> {
  let done = 0;
  try {
    for await (const chunk of response.body ?? []) {
      done += chunk.length;
      onBytes?.(done);
      yield chunk;
    }
  } catch (error) {
    throw new ColdsealError(
      'service',
      `The download broke off (${messageOf(error)}), so nothing was written.`,
    );
  }
}

export async function exportArchive(
  device: string,
  { out, force, ...selection }: api.Selection & { out: string; force?: boolean },
): Promise<void> {
  const proofPath = `${out}.proof`;
  const taken = force ? undefined : [out, proofPath].find(existsSync);
  if (taken)
    throw new ColdsealError(
      'conflict',
      `${taken} already exists, and may be evidence. Choose another name, or add --force.`,
    );

  if (!existsSync(dirname(out)))
    throw new ColdsealError('not-found', `The folder ${dirname(out)} does not exist.`);

  const client = userClient();
  const { dataUrl, proofUrl, entries, bytes } = await client.prepareExport(device, selection);
  const progress = progressOf(`exporting ${device}`);
  // The proof takes its name last, so that a broken download never leaves a pair that looks tampered.
  const waitingProof = `${proofPath}.part`;
  try {
    await writeDurably(waitingProof, bodyOf(await client.download(proofUrl)), { mode: 0o600 });
    await writeDurably(
      out,
      bodyOf(await client.download(dataUrl), (done) => progress(done, bytes)),
      { mode: 0o600 },
    );
    await renameDurably(waitingProof, proofPath);
  } finally {
    await rm(waitingProof, { force: true });
  }
  print(`${device}: exported ${counted(entries, 'entry')} to ${out} and ${proofPath}`);
  note('Check it with `coldseal verify`, using the key id that you have from the device.');
}
