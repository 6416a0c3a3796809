import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { using } from '@coldseal/engine/node';
import { newSignInLink, openService } from '@coldseal/server';
import { print } from '../output.js';
import { VERSION } from '../version.js';

const CHECKOUT_COMMANDS = fileURLToPath(new URL('../../../../node_modules/.bin', import.meta.url));

export async function serve({
  data,
  port,
  host,
}: {
  data: string;
  port: number;
  host: string;
}): Promise<void> {
  const settings = {
    dataFolder: data,
    version: VERSION,
    adminToken: process.env.COLDSEAL_ADMIN_TOKEN?.trim(),
    commandFolder: existsSync(join(CHECKOUT_COMMANDS, 'coldseal')) ? CHECKOUT_COMMANDS : undefined,
    onError: (error: unknown): void => console.error(new Date().toISOString(), error),
  };
  await using(openService(settings), async (service) => {
    // Each listens once, so a second signal ends the process at once.
    const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
    const { url, signInLink } = await service.listen(host, port);
    print(`Coldseal is serving ${url} from ${resolve(data)} (back end: ${service.backend})`);
    print('Sign in with this link. It works once, within an hour; `coldseal sign-in` prints another.');
    print(`  ${signInLink}`);
    await stopped;
  });
}

export async function signIn({ data, url }: { data: string; url?: string }): Promise<void> {
  print(await newSignInLink(data, url));
}
