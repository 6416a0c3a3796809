// Node takes about half a millisecond to load each module, and a command would load up to 800.
import { isAbsolute, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'rolldown';

const at = (path) => fileURLToPath(new URL(path, import.meta.url));
const dir = at('dist/bundle');
const hashingWorker = at('../../packages/engine/dist/node/worker.js');
const startsHashingWorker = at('../../packages/engine/dist/node/index.js');

/** Modules find their files, such as the .wasm, from where they were before bundling. */
const keepModuleUrls = {
  name: 'keep-module-urls',
  transform(code, id) {
    // Its "./worker.js" is to be the bundled one.
    if (id === startsHashingWorker) return null;
    return code.replaceAll(
      'import.meta.url',
      `new URL(${JSON.stringify(relative(dir, id))}, import.meta.url)`,
    );
  },
};

/** These load files of their own, so they stay where their importer would have found them. */
const leaveOut = {
  name: 'leave-out',
  async resolveId(name, importer) {
    if (!/^(@fastify\/|fastify$|libsql$|libsodium)/.test(name)) return null;
    const { id } = await this.resolve(name, importer);
    return { id, external: 'absolute' };
  },
};

const shared = {
  platform: 'node',
  plugins: [leaveOut, keepModuleUrls],
  logLevel: 'warn',
};

const paths = (id) => (isAbsolute(id) ? relative(dir, id) : id);

export default defineConfig([
  { ...shared, input: at('dist/main.js'), output: { dir, cleanDir: true, paths } },
  { ...shared, input: hashingWorker, output: { file: `${dir}/worker.js`, codeSplitting: false } },
]);
