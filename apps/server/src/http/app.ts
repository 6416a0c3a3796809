import { API_ROOT, type api } from '@coldseal/client';
import cookie from '@fastify/cookie';
import helmet from '@fastify/helmet';
import swagger from '@fastify/swagger';
import Fastify, { type FastifyInstance } from 'fastify';
import type { Fleet } from '../fleet/fleet.js';
import { guardRoutes, SESSION_COOKIE } from './access.js';
import { dashboardRoutes } from './dashboard.js';
import { answerErrors } from './errors.js';
import { exportRoutes, segmentRoutes } from './routes/archive.js';
import { auditRoutes } from './routes/audits.js';
import { deviceRoutes } from './routes/devices.js';
import { sessionRoutes } from './routes/session.js';
import { BINARY_CONTENT, BYTES } from './routing.js';

export interface AppSettings {
  session: api.Session;
  adminToken?: string;
}

const CONTENT_POLICY = {
  defaultSrc: ["'self'"],
  scriptSrc: ["'self'", "'wasm-unsafe-eval'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", 'data:'],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

/** The whole HTTP interface, not yet listening. */
export async function buildApp(fleet: Fleet, { session, adminToken }: AppSettings): Promise<FastifyInstance> {
  const app = Fastify({
    // A misspelt field must fail, not widen the request.
    ajv: { customOptions: { removeAdditional: false } },
    requestTimeout: 600_000,
  });
  app.addContentTypeParser(BYTES, { parseAs: 'buffer' }, (_, body, done) => done(null, body));

  // Whether to insist on HTTPS is for the proxy that provides it.
  await app.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_POLICY },
    strictTransportSecurity: false,
  });
  await app.register(cookie);
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Coldseal', version: session.version },
      security: [{ token: [] }, { session: [] }],
      components: {
        securitySchemes: {
          token: { type: 'http', scheme: 'bearer' },
          session: { type: 'apiKey', in: 'cookie', name: SESSION_COOKIE },
        },
      },
    },
    transform: ({ schema, url, route }) => ({
      url,
      schema: route.config?.binaryBody ? { ...schema, body: BINARY_CONTENT } : schema,
    }),
  });
  answerErrors(app, fleet.onError);
  guardRoutes(app, fleet.catalogue, adminToken);

  const open = { config: { access: 'public' } } as const;
  app.get(
    '/healthz',
    { ...open, schema: { summary: 'Say that the service is up', security: [] } },
    async () => ({ status: 'ok' }),
  );
  app.get(
    `${API_ROOT}/openapi.json`,
    { ...open, schema: { summary: 'This document', security: [] } },
    async () => app.swagger(),
  );
  await app.register(
    async (scope) => {
      sessionRoutes(scope, fleet.catalogue, session);
      for (const routes of [deviceRoutes, auditRoutes, segmentRoutes, exportRoutes]) routes(scope, fleet);
    },
    { prefix: API_ROOT },
  );
  await app.register(dashboardRoutes);
  return app;
}
