import { API_ROOT, api } from '@coldseal/client';
import { ColdsealError } from '@coldseal/format';
import type { Catalogue, Credential } from '../../catalogue/catalogue.js';
import { hashOf, issueCredential } from '../../credentials.js';
import { isoOf } from '../../fleet/views.js';
import { SESSION_COOKIE } from '../access.js';
import { type App, answers, IdParams } from '../routing.js';

const SESSION_HOURS = 7 * 24;
const COOKIE = { path: API_ROOT, httpOnly: true, sameSite: 'strict', secure: 'auto' } as const;

function tokenView({ id, name, device, expiresAt }: Credential): Omit<api.NewToken, 'token'> {
  return { id, name, device: device ?? undefined, expiresAt: isoOf(expiresAt ?? 0) };
}

export function sessionRoutes(app: App, catalogue: Catalogue, session: api.Session): void {
  const { credentials } = catalogue;
  const tags = ['access'];

  app.post(
    '/session',
    {
      config: { access: 'public' },
      schema: {
        tags,
        summary: "Trade a sign-in link's token for a session cookie",
        security: [],
        body: api.SignIn,
        response: answers(api.Session),
      },
    },
    async ({ body }, reply) => {
      if (!(await credentials.take(hashOf(body.token), 'link'))) {
        throw new ColdsealError(
          'unauthorized',
          'This link was already used, or has expired. `coldseal sign-in` prints a new one.',
        );
      }
      const { token } = await issueCredential(catalogue, 'session', { hours: SESSION_HOURS });
      reply.setCookie(SESSION_COOKIE, token, { ...COOKIE, maxAge: SESSION_HOURS * 3600 });
      return session;
    },
  );

  app.get(
    '/session',
    {
      config: { access: 'any-user' },
      schema: { tags, summary: 'Describe the service and the caller', response: answers(api.Session) },
    },
    async ({ onlyDevice }) => ({ ...session, device: onlyDevice ?? undefined }),
  );

  app.delete(
    '/session',
    { schema: { tags, summary: 'Sign out', response: answers(api.Done) } },
    async ({ cookies }, reply) => {
      await credentials.take(hashOf(cookies[SESSION_COOKIE] ?? ''), 'session');
      reply.clearCookie(SESSION_COOKIE, COOKIE);
      return {};
    },
  );

  app.post(
    '/tokens',
    {
      schema: {
        tags,
        summary: 'Make a token, for everything or for one device',
        body: api.TokenRequest,
        response: answers(api.NewToken),
      },
    },
    async ({ body }) => {
      const issued = await issueCredential(catalogue, 'user', { hours: 24, ...body });
      return { ...tokenView(issued), token: issued.token };
    },
  );

  app.get(
    '/tokens',
    { schema: { tags, summary: 'List tokens', response: answers(api.TokenList) } },
    async () => ({
      tokens: (await credentials.list('user')).map(tokenView),
    }),
  );

  app.delete(
    '/tokens/:id',
    { schema: { tags, summary: 'Revoke a token', params: IdParams, response: answers(api.Done) } },
    async ({ params }) => {
      if (!(await credentials.revoke('user', { id: params.id })))
        throw new ColdsealError('not-found', `There is no token ${params.id}.`);
      return {};
    },
  );
}
