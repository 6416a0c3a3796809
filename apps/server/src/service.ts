import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import { causeOf, hasCode, loadKernel, makeFolder, tryLock, using } from '@coldseal/engine/node';
import { ColdsealError } from '@coldseal/format';
import type { FastifyInstance } from 'fastify';
import { openSqliteCatalogue } from './catalogue/sqlite.js';
import { issueSignInLink } from './credentials.js';
import { openFleet } from './fleet/fleet.js';
import { Turns } from './fleet/parts.js';
import { buildApp } from './http/app.js';
import { threadRunner } from './jobs/runner.js';
import { openStorage } from './storage/folder.js';

export interface ServiceSettings {
  dataFolder: string;
  version: string;
  adminToken?: string;
  commandFolder?: string;
  onError(error: unknown): void;
}

export interface Service {
  app: FastifyInstance;
  backend: string;
  /** Gives a first sign-in link too. */
  listen(host: string, port: number): Promise<{ url: string; signInLink: string }>;
  /** Finishes the requests and the writes that are under way. */
  close(): Promise<void>;
}

const CATALOGUE_FILE = 'catalogue.sqlite';
const URL_FILE = 'url';
const MIN_TOKEN_LENGTH = 8;

async function listen(app: FastifyInstance, host: string, port: number): Promise<string> {
  try {
    await app.listen({ host, port });
  } catch (error) {
    const advice = hasCode(error, 'EADDRINUSE') ? ' Choose another with --port.' : '';
    throw new ColdsealError('usage', `Cannot listen on ${host}, port ${port}: ${causeOf(error)}.${advice}`);
  }
  const reachable =
    { '0.0.0.0': '127.0.0.1', '::': '[::1]' }[host] ?? (host.includes(':') ? `[${host}]` : host);
  return `http://${reachable}:${(app.server.address() as AddressInfo).port}`;
}

/** The embedded set-up: SQLite, a folder and threads, all under one data folder. */
export async function openService({
  dataFolder,
  version,
  adminToken,
  commandFolder,
  onError,
}: ServiceSettings): Promise<Service> {
  if (adminToken && adminToken.length < MIN_TOKEN_LENGTH) {
    throw new ColdsealError(
      'usage',
      'COLDSEAL_ADMIN_TOKEN is too short. Use a random one, such as from `openssl rand -hex 32`.',
    );
  }
  const folder = resolve(dataFolder);
  await makeFolder(folder);
  const lock = await tryLock(join(folder, 'lock'));
  if (!lock) throw new ColdsealError('conflict', `Another service is running on ${folder}.`);

  const catalogue = await openSqliteCatalogue(join(folder, CATALOGUE_FILE));
  const jobs = threadRunner({ folder });
  const fleet = await openFleet({
    catalogue,
    jobs,
    storage: openStorage({ folder }),
    writing: new Turns(),
    onError,
  });
  const { backend } = await loadKernel('auto');
  const app = await buildApp(fleet, { session: { version, backend, commandFolder }, adminToken });

  return {
    app,
    backend,
    async listen(host, port) {
      const url = await listen(app, host, port);
      await writeFile(join(folder, URL_FILE), url);
      return { url, signInLink: await issueSignInLink(catalogue, url) };
    },
    async close() {
      await Promise.all([app.close(), fleet.stop()]);
      // Requests that were under way may have started more.
      await fleet.stop();
      await jobs.close();
      await catalogue.close();
      await lock.close();
    },
  };
}

/** Whoever can write the data folder is an administrator already, so this asks for no token. */
export async function newSignInLink(dataFolder: string, givenUrl?: string): Promise<string> {
  if (!existsSync(join(dataFolder, URL_FILE))) {
    throw new ColdsealError(
      'not-found',
      `No service has run on ${resolve(dataFolder)}. Name its folder with --data.`,
    );
  }
  const url = givenUrl ?? (await readFile(join(dataFolder, URL_FILE), 'utf8'));
  return using(openSqliteCatalogue(join(dataFolder, CATALOGUE_FILE)), (catalogue) =>
    issueSignInLink(catalogue, url.replace(/\/+$/, '')),
  );
}
