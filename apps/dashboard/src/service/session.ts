import type { api } from '@coldseal/client';
import { type UseMutationResult, type UseQueryResult, useMutation, useQuery } from '@tanstack/react-query';
import { client, nullOn, queryClient, SESSION_KEY } from './client';

/** Its data is null when nobody is signed in. */
export function useSession(): UseQueryResult<api.Session | null> {
  return useQuery({
    queryKey: SESSION_KEY,
    queryFn: () => nullOn('unauthorized', client.session()),
    staleTime: ({ state }) => (state.data ? Number.POSITIVE_INFINITY : 0),
  });
}

async function setSession(session: api.Session | null): Promise<void> {
  // An answer that is still on its way would tell of the time before.
  await queryClient.cancelQueries({ queryKey: SESSION_KEY });
  queryClient.setQueryData(SESSION_KEY, session);
}

export function useSignIn(): UseMutationResult<api.Session, Error, string> {
  return useMutation({ mutationFn: (token: string) => client.signIn(token), onSuccess: setSession });
}

export function useSignOut(): UseMutationResult<unknown, Error, void> {
  return useMutation({
    mutationFn: () => nullOn('unauthorized', client.signOut()),
    onSuccess: () => setSession(null),
  });
}
