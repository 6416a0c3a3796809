import { Client } from '@coldseal/client';
import { ColdsealError, type ErrorCode } from '@coldseal/format';
import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';

export const client = new Client({ url: '' });

/** The service archives and audits by itself, so open pages ask again this often. */
export const POLL_MS = 2000;

export const SESSION_KEY = ['session'];
/** Starts the key of every query whose answer needs a session. */
export const SERVICE = 'service';

function hasCode(error: unknown, code: ErrorCode): boolean {
  return error instanceof ColdsealError && error.code === code;
}

/** Gives null where the service answers with this error. */
export async function nullOn<T>(code: ErrorCode, answer: Promise<T>): Promise<T | null> {
  try {
    return await answer;
  } catch (error) {
    if (hasCode(error, code)) return null;
    throw error;
  }
}

export function refreshService(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [SERVICE] });
}

function onError(error: Error): void {
  // Asks rather than assumes: a used sign-in link is refused too, and ends no session.
  if (hasCode(error, 'unauthorized')) void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError }),
  mutationCache: new MutationCache({ onError }),
  defaultOptions: {
    // No cache, so a page never opens on an old verdict. Loopback and local files work offline.
    queries: { retry: false, gcTime: 0, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});
