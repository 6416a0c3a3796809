import { api } from '@coldseal/client';
import { offsetOf } from '../../parts/Pager';
import { useUrlParams } from '../../parts/params';

export const PAGE_SIZE = 50;
export const SEARCH_LENGTH = 100;

export interface Filters {
  search: string;
  status: api.Status | undefined;
  page: number;
  query: api.DeviceQuery;
  /** Goes back to the first page, unless `page` is given. */
  change(changes: { search?: string; status?: string; page?: number }): void;
}

export function useFilters(): Filters {
  const params = useUrlParams();
  const search = params.text('search').slice(0, SEARCH_LENGTH);
  const status = api.STATUSES.find((known) => known === params.text('status'));
  const page = params.whole('page') || 1;
  return {
    search,
    status,
    page,
    query: {
      search: search.trim() || undefined,
      status,
      offset: offsetOf(page, PAGE_SIZE),
      limit: PAGE_SIZE,
    },
    change: (changes) => params.change({ page: undefined, ...changes }, { replace: 'search' in changes }),
  };
}
