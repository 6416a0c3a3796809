import { blobSource, parseKeyId } from '@coldseal/format';
import { verifyArchive } from '@coldseal/verify';
import { serve } from '../../jobs/serve';
import type { Verified, VerifyJob } from './job';

serve<VerifyJob, Verified>(async ({ log, proof, keyId }, { engine, onProgress }) => {
  const umbrellas: Verified['umbrellas'] = [];
  const start = performance.now();
  const report = await verifyArchive({
    data: blobSource(log),
    proof: blobSource(proof),
    trust: parseKeyId(keyId),
    name: log.name,
    engine,
    onProgress,
    onUmbrella: (outline, places) => umbrellas.push({ outline, places: places() }),
  });
  return { report, umbrellas, backend: engine.kernel.backend, ms: performance.now() - start };
});
