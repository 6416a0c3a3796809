import type { api } from '@coldseal/client';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { client, nullOn, POLL_MS, SERVICE } from './client';

/** Gives null where no device has the name. */
export function findDevice(name: string): Promise<api.DeviceDetail | null> {
  return nullOn('not-found', client.device(name));
}

export function useDevice(name: string): UseQueryResult<api.DeviceDetail | null> {
  return useQuery({
    queryKey: [SERVICE, 'device', name],
    queryFn: () => findDevice(name),
    refetchInterval: POLL_MS,
  });
}
