import type { api } from '@coldseal/client';
import type { EpochPlace, Finding } from '@coldseal/format';
import type { QueryKey } from '@tanstack/react-query';

export interface OpenUmbrella {
  epochs: EpochPlace[];
  /** From the check that placed the epochs, so their offsets fit `read`. */
  findings: Finding[];
  /** The file that lines and offsets refer to. */
  file: string;
  read(offset: number, length: number): Promise<Uint8Array>;
}

/** An archive as the map sees it, whether on the service or in local files. */
export interface MapSource {
  /** Changes whenever the answers below may. */
  key: QueryKey;
  findings: Finding[];
  total: number;
  umbrellas(offset: number, limit: number): Promise<api.Umbrella[]>;
  open(umbrella: api.Umbrella): Promise<OpenUmbrella>;
}

export function holds(span: { epoch: number; epochs: number }, epoch: number): boolean {
  return span.epoch <= epoch && epoch < span.epoch + span.epochs;
}

/** The number of the last umbrella that starts at or before `epoch`, or 0. */
export async function locate(source: MapSource, epoch: number): Promise<number> {
  let [low, high] = [0, source.total - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    const [umbrella] = await source.umbrellas(middle, 1);
    if (umbrella && umbrella.epoch <= epoch) low = middle;
    else high = middle - 1;
  }
  return low;
}
