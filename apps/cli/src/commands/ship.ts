import { Client } from '@coldseal/client';
import { counted } from '@coldseal/format';
import { besideKey, Shipper } from '@coldseal/sign/node';
import { readDeviceToken, serviceUrl } from '../connection.js';
import { note, print, progressOf, warn } from '../output.js';
import { forEachFile, type LayoutOptions, layoutOf, withKeyFile } from '../signing.js';

export function ship(files: string[], options: LayoutOptions & { key: string }): Promise<void> {
  return withKeyFile(options.key, async (key, engine) => {
    const { url, device, token } = await readDeviceToken(besideKey(key.path, '.token'));
    const client = new Client({ url: serviceUrl(url), token });
    try {
      const shipper = await Shipper.connect(key, engine, {
        device,
        standing: () => client.standing(device),
        addSuccessor: (publicFile) => client.addSuccessor(device, publicFile),
        upload: (bytes) => client.upload(device, bytes),
      });
      if (shipper.resent) note('Sent again the upload that the last run left unacknowledged.');
      if (shipper.lostEpochs > 0) {
        warn(
          `The service lacks ${counted(shipper.lostEpochs, 'epoch')} that this key signed earlier. Audits will show a gap.`,
        );
      }
      await forEachFile(key, files, async (file) => {
        const result = await shipper.ship(file, layoutOf(options), progressOf(`shipping ${file}`));
        if (result.replaced)
          note(`${file} is not the file that was shipped before, so it was read from its start.`);
        print(
          `${file}: shipped ${counted(result.entries, 'new entry')} to ${device}, as the source ${result.source}`,
        );
        return result;
      });
    } catch (error) {
      if (key.undelivered.length > 0)
        note('The last upload is kept in the key file. The next run sends it again.');
      throw error;
    }
  });
}
