import { openEngine } from '@coldseal/engine/node';
import { bytesSource, fromHex } from '@coldseal/format';
import { sealWithFreshKey } from '@coldseal/sign';
import { verifyArchive } from '@coldseal/verify';

export const engine = await openEngine({ threads: 1 });

export const bytesOf = (data) =>
  typeof data === 'string' ? new Uint8Array(Buffer.from(data, 'latin1')) : data;

export function verify({ keyId, proof, data }, options = {}) {
  return verifyArchive({
    engine,
    trust: fromHex(keyId),
    proof: bytesSource(proof),
    data: bytesSource(bytesOf(data)),
    ...options,
  });
}

export async function seal(data, options = {}) {
  return {
    data,
    ...(await sealWithFreshKey({ engine, data: bytesSource(bytesOf(data)), name: 'test.log', ...options })),
  };
}
