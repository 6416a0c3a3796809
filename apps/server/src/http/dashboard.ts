import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';

const BUILT = fileURLToPath(new URL('../../../dashboard/dist', import.meta.url));
const PAGES = ['/', '/sign-in', '/verify', '/sign', '/enrol', '/devices/*'];

/** The static pages. They hold no data, so they are public. */
export async function dashboardRoutes(app: FastifyInstance): Promise<void> {
  app.addHook('onRoute', (route) => {
    route.config = { ...route.config, access: 'public' };
    route.schema = { hide: true };
  });
  const built = existsSync(join(BUILT, 'index.html'));
  if (built) await app.register(fastifyStatic, { root: BUILT, index: false });
  for (const page of PAGES) {
    app.get(page, (_, reply) =>
      built
        ? reply.sendFile('index.html')
        : reply.code(503).send('The dashboard is not built. Run `npm run build`, and restart.'),
    );
  }
}
