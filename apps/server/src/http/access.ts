import { REQUEST_HEADER } from '@coldseal/client';
import { ColdsealError } from '@coldseal/format';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Catalogue, Credential } from '../catalogue/catalogue.js';
import { hashOf } from '../credentials.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /**
     * A route that says nothing is for users, and for a one-device token if its path names that device.
     * `any-user` admits such a token anyway. `device` also admits the device in its path.
     */
    access?: 'public' | 'any-user' | 'device';
  }
  interface FastifyRequest {
    /** The one device that the caller's token is for, if it is limited. */
    onlyDevice: string | null;
  }
}

export const SESSION_COOKIE = 'coldseal_session';

type Caller = Pick<Credential, 'kind' | 'device'>;

async function callerOf(
  request: FastifyRequest,
  catalogue: Catalogue,
  adminHash: string | undefined,
): Promise<Caller | undefined> {
  const { authorization } = request.headers;
  if (authorization !== undefined) {
    const hash = hashOf(/^Bearer +(.+)$/i.exec(authorization)?.[1] ?? '');
    // Comparing hashes in variable time reveals nothing about the token.
    if (hash === adminHash) return { kind: 'user', device: null };
    const credential = await catalogue.credentials.find(hash);
    return credential?.kind === 'user' || credential?.kind === 'device' ? credential : undefined;
  }
  const cookie = request.cookies[SESSION_COOKIE];
  const credential = cookie === undefined ? undefined : await catalogue.credentials.find(hashOf(cookie));
  return credential?.kind === 'session' ? credential : undefined;
}

/** Checks every request before its body is read. */
export function guardRoutes(
  app: FastifyInstance,
  catalogue: Catalogue,
  adminToken: string | undefined,
): void {
  const adminHash = adminToken ? hashOf(adminToken) : undefined;
  app.decorateRequest('onlyDevice', null);
  app.addHook('onRequest', async (request, reply) => {
    const { access } = request.routeOptions.config;
    if (access === 'public' || request.is404) return;
    reply.header('cache-control', 'no-store');
    const caller = await callerOf(request, catalogue, adminHash);
    if (!caller) {
      reply.header('www-authenticate', 'Bearer');
      const cause = request.headers.authorization
        ? 'The token is wrong, expired or revoked.'
        : 'Sign in, or send a token.';
      throw new ColdsealError('unauthorized', cause);
    }
    if (
      caller.kind === 'session' &&
      request.method !== 'GET' &&
      request.method !== 'HEAD' &&
      !request.headers[REQUEST_HEADER]
    ) {
      throw new ColdsealError(
        'forbidden',
        `A change made with a session cookie needs the header ${REQUEST_HEADER}.`,
      );
    }
    if (caller.kind === 'device' && access !== 'device') {
      throw new ColdsealError('forbidden', `This token only lets ${caller.device} upload.`);
    }
    request.onlyDevice = caller.device;
    if (
      caller.device !== null &&
      access !== 'any-user' &&
      (request.params as { name?: string }).name !== caller.device
    ) {
      throw new ColdsealError('forbidden', `This token is only for the device ${caller.device}.`);
    }
  });
}
