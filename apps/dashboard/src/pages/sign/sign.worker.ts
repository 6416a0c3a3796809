import { blobSource } from '@coldseal/format';
import { sealWithFreshKey } from '@coldseal/sign';
import { serve } from '../../jobs/serve';
import type { Signed, SignJob } from './job';

serve<SignJob, Signed>(async ({ log }, tools) => {
  const { keyId, proof, entries } = await sealWithFreshKey({
    ...tools,
    data: blobSource(log),
    name: log.name,
  });
  return { keyId, entries, proof: new File([proof.slice()], `${log.name}.proof`) };
});
