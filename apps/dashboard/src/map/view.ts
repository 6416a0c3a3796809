import type { api } from '@coldseal/client';
import { offsetOf } from '../parts/Pager';
import { locate, type MapSource, type OpenUmbrella } from './source';
import type { Zoom } from './zoom';

export const PAGE_SIZE = 512;

/** All that the map shows at one zoom. It is loaded as one, so its levels never disagree. */
export interface View {
  source: MapSource;
  page: number;
  /** The page's umbrellas, and the first of the next page. */
  umbrellas: api.Umbrella[];
  selected?: api.Umbrella;
  open?: OpenUmbrella;
  /** Why the selected umbrella did not open. */
  error?: unknown;
  epoch?: number;
  loadedAt: number;
}

export async function viewAt(source: MapSource, { umbrella, epoch }: Zoom): Promise<View> {
  const number = umbrella ?? (epoch === undefined ? undefined : await locate(source, epoch));
  const page = Math.floor(Math.min(number ?? 0, Math.max(source.total - 1, 0)) / PAGE_SIZE) + 1;
  const umbrellas = await source.umbrellas(offsetOf(page, PAGE_SIZE), PAGE_SIZE + 1);
  const selected = umbrellas.find((each) => each.umbrella === number);
  const view = { source, page, umbrellas, selected, epoch, loadedAt: performance.now() };
  try {
    const open = selected && (await source.open(selected));
    // With no epochs to pick from, go straight to the finding that says why.
    return { ...view, open, epoch: epoch ?? (open?.epochs.length === 0 ? selected?.epoch : undefined) };
  } catch (error) {
    return { ...view, error };
  }
}
