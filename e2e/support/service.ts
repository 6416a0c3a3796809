import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@coldseal/client';
import { finished, type Result, type Workspace } from './command.js';

export interface RunningService {
  url: string;
  signInLink: string;
  token: string;
  client: Client;
  dataFolder: string;
  /** The paths of a device's archived data files, in the log's order. */
  archivedFiles(device: string): string[];
  stop(signal?: NodeJS.Signals): Promise<Result>;
}

/** Starts `coldseal serve` on a free port, and points the workspace's commands at it. */
export async function startService(workspace: Workspace, data = 'data'): Promise<RunningService> {
  const token = randomBytes(16).toString('hex');
  const child = workspace.spawn(['serve', '--data', data, '--port', '0'], { COLDSEAL_ADMIN_TOKEN: token });
  const result = finished(child);
  const signInLink = await new Promise<string>((resolve, reject) => {
    let printed = '';
    child.stdout?.on('data', (text) => {
      printed += text;
      const link = /(http:\S+\/sign-in#\S+)\n/.exec(printed);
      if (link) resolve(link[1]);
    });
    result.then(({ stderr }) => reject(new Error(`The service ended: ${stderr}`)), reject);
  });
  const url = new URL(signInLink).origin;
  Object.assign(workspace.env, { COLDSEAL_URL: url, COLDSEAL_TOKEN: token });
  const dataFolder = workspace.path(data);
  return {
    url,
    signInLink,
    token,
    dataFolder,
    client: new Client({ url, token }),
    archivedFiles(device) {
      const folder = join(dataFolder, 'archive', device);
      const names = readdirSync(folder).filter((name) => /\.(log|bin)$/.test(name));
      return names.sort().map((name) => join(folder, name));
    },
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return result;
    },
  };
}
