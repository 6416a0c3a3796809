// Preloaded into a command: kills it just before its Nth write or flush, as CRASH_AT says.
import { open } from 'node:fs/promises';

const probe = await open(process.execPath);
const handle = Object.getPrototypeOf(probe);
await probe.close();

let remaining = Number(process.env.CRASH_AT);
for (const operation of ['write', 'sync']) {
  const original = handle[operation];
  handle[operation] = function (...args) {
    if (--remaining === 0) process.kill(process.pid, 'SIGKILL');
    return original.apply(this, args);
  };
}
