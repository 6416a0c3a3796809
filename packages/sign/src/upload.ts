import {
  bytesSource,
  chainsOf,
  type Engine,
  encodeUpload,
  HASH_BYTES,
  itemsOf,
  type Kernel,
  type Key,
  NO_BYTES,
  PLAN_WORDS,
  type Plan,
  type SignedRun,
} from '@coldseal/format';
import type { Context } from '@coldseal/wasm';
import type { LogSigner } from './log-signer.js';

function uploadOf(kernel: Kernel, key: Key, run: SignedRun, data: Uint8Array): Uint8Array {
  const chains = chainsOf(kernel, { key, ...run }, run.digests);
  const epochs = run.epochs.map((header, i) => ({
    header,
    chainBefore: i === 0 ? run.chainBefore : itemsOf(chains, HASH_BYTES, i - 1),
    disclosed: run.disclosed(header.epoch - key.firstEpoch),
    signature: itemsOf(run.signatures, HASH_BYTES, i),
  }));
  return encodeUpload({ keyId: key.id, epochs, data });
}

/** Signs the epochs in `data`. Store the signer's state, with the upload, before sending it. */
export async function signUpload(
  engine: Engine,
  signer: LogSigner,
  data: Uint8Array,
  plan: Plan,
  context: Context,
): Promise<Uint8Array> {
  const seeds = signer.nextSeeds(0, plan.length / PLAN_WORDS);
  const hashed = await engine.digest({ source: bytesSource(data), offset: 0, plan, seeds });
  return uploadOf(engine.kernel, signer.key, signer.sign(plan, hashed, {}, context), data);
}

export async function signHandOverUpload(signer: LogSigner, context: Context): Promise<Uint8Array> {
  const oldKey = signer.key;
  const { run } = await signer.handOver(0, context);
  return uploadOf(signer.kernel, oldKey, run, NO_BYTES);
}
