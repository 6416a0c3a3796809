import { randomInt } from 'node:crypto';
import {
  concat,
  decodeUpload,
  encodeUpload,
  LINES,
  planOf,
  type Shape,
  timeOf,
  umbrellaRoom,
  utf8,
} from '@coldseal/format';
import { LogSigner, signHandOverUpload, signUpload } from '@coldseal/sign';
import type { JobContext } from '../jobs/context.js';
import { DEMO_DEVICES, type DemoDevice } from './devices.js';

/** What a device sends, in order: its public file first, and again after each hand-over. */
export type DemoMessage = { publicFile: Uint8Array } | { upload: Uint8Array };

const EPOCH_MS = 120_000;
/** Signed in one go, under one reading of the clock. */
const EPOCHS_PER_STEP = 8;

/** Short epochs, as from a device that closes them by time. */
function epochAt(device: DemoDevice, clock: number): { shape: Shape; data: Uint8Array } {
  const count = 6 + randomInt(8);
  const lines = Array.from(
    { length: count },
    (_, i) => `${timeOf(clock + (i * EPOCH_MS) / count)} ${device.line(randomInt)}\n`,
  );
  const data = utf8(lines.join(''));
  return { shape: { ...LINES, count, byteLength: data.length, openLength: 0 }, data };
}

/** Signs a demo device's whole history with a real key, which is then erased. */
export async function signDemoDevice({ engine }: JobContext, name: string): Promise<DemoMessage[]> {
  const device = DEMO_DEVICES.find((one) => one.name === name) as DemoDevice;
  const signer = await LogSigner.create(engine, device.capacity ?? device.epochs + 1000);
  const start = Date.now() - device.epochs * EPOCH_MS;
  const signed = (): number => signer.state.next.epoch;
  const messages: DemoMessage[] = [{ publicFile: await signer.publicFile() }];

  while (signed() < device.epochs) {
    const { source } = device;
    if (signer.room === 0) {
      messages.push({
        upload: await signHandOverUpload(signer, { source, clock: start + signed() * EPOCH_MS }),
      });
      messages.push({ publicFile: await signer.publicFile() });
    }
    const end = Math.min(device.epochs, signed() + Math.min(umbrellaRoom(signer.index), signer.room));
    const steps = [];
    while (signed() < end) {
      const epochs = Array.from({ length: Math.min(EPOCHS_PER_STEP, end - signed()) }, (_, i) =>
        epochAt(device, start + (signed() + i) * EPOCH_MS),
      );
      const context = { source, clock: start + (signed() + epochs.length) * EPOCH_MS };
      const plan = planOf(epochs.map(({ shape }) => shape));
      steps.push(
        decodeUpload(await signUpload(engine, signer, concat(epochs.map(({ data }) => data)), plan, context)),
      );
    }
    const upload = {
      keyId: steps[0].keyId,
      epochs: steps.flatMap(({ epochs }) => epochs),
      data: concat(steps.map(({ data }) => data)),
    };
    messages.push({ upload: encodeUpload(upload) });
  }
  await signer.close();
  return messages;
}
