import { besideKey, finishInterruptedSeal, firstUnacknowledged } from '@coldseal/sign/node';
import { serviceUrl, userClient, writeDeviceToken } from '../connection.js';
import { print } from '../output.js';
import { withKeyFile } from '../signing.js';

export async function enroll(device: string, options: { key: string }): Promise<void> {
  const client = userClient();
  await withKeyFile(options.key, async (key, engine) => {
    await finishInterruptedSeal(key, engine);
    const { token } = await client.enrol(device, await key.signer.publicFile(), firstUnacknowledged(key));
    await writeDeviceToken(besideKey(key.path, '.token'), { url: serviceUrl(), device, token });
    await key.commit({ ...key.progress, device }, key.undelivered);
    print(`${device}: enrolled. Its token is in ${besideKey(options.key, '.token')}.`);
  });
}
