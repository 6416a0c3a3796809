import { readFile } from 'node:fs/promises';
import { Client } from '@coldseal/client';
import { hasCode, writeDurably } from '@coldseal/engine/node';
import { ColdsealError, utf8 } from '@coldseal/format';
import { DEFAULT_URL } from './program.js';

/** What `enroll` keeps beside a key. */
export interface DeviceToken {
  url: string;
  device: string;
  token: string;
}

export function serviceUrl(fallback = DEFAULT_URL): string {
  const url = process.env.COLDSEAL_URL?.trim() || fallback;
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new ColdsealError('usage', `COLDSEAL_URL is an address such as ${DEFAULT_URL}, not "${url}".`);
  }
  return url;
}

export function userClient(): Client {
  const token = process.env.COLDSEAL_TOKEN?.trim();
  // Checked here, since the error for a bad header would print the token.
  if (!token || !/^[ -~]+$/.test(token)) {
    throw new ColdsealError('usage', "Set COLDSEAL_TOKEN to a token. The dashboard's Enrol page makes one.");
  }
  return new Client({ url: serviceUrl(), token });
}

export function writeDeviceToken(path: string, token: DeviceToken): Promise<void> {
  return writeDurably(path, [utf8(`${JSON.stringify(token)}\n`)], { mode: 0o600 });
}

export async function readDeviceToken(path: string): Promise<DeviceToken> {
  const advice = 'Run `coldseal enroll DEVICE --key NAME.key`.';
  try {
    const { url, device, token } = JSON.parse(await readFile(path, 'utf8'));
    if ([url, device, token].every((field) => typeof field === 'string')) return { url, device, token };
  } catch (error) {
    if (hasCode(error, 'ENOENT'))
      throw new ColdsealError('usage', `This key is not enrolled: there is no ${path}. ${advice}`);
    if (!(error instanceof SyntaxError || error instanceof TypeError)) throw error;
  }
  throw new ColdsealError('malformed', `${path} is damaged. ${advice}`);
}
