import { blobSource, findingsAt, verdictOf } from '@coldseal/format';
import type { MapSource } from '../../map/source';
import type { Verified } from './job';

/** Not for a `cannot-check` report, where no finding does not mean intact. `id` is new for each check. */
export function sourceOf(id: string, log: File, { report, umbrellas }: Verified): MapSource {
  const { findings } = report;
  return {
    key: ['local', id],
    findings,
    total: umbrellas.length,
    umbrellas: async (offset, limit) =>
      umbrellas.slice(offset, offset + limit).map(({ outline }) => ({
        ...outline,
        status: verdictOf(findingsAt(findings, outline.epoch, outline.epochs)),
      })),
    open: async ({ umbrella }) => ({
      epochs: umbrellas.find(({ outline }) => outline.umbrella === umbrella)?.places ?? [],
      findings,
      file: log.name,
      read: blobSource(log).read,
    }),
  };
}
