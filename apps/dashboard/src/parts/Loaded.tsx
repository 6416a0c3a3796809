import { Skeleton } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Failure } from './Failure';

interface LoadedProps<T> {
  query: UseQueryResult<T>;
  /** Such as "the fleet". */
  what: string;
  height?: number;
  children: (data: T) => ReactNode;
}

/** Shows a query's data, or that it is loading, failed or out of date. */
export function Loaded<T>({ query, what, height = 120, children }: LoadedProps<T>): ReactNode {
  const { data, error, refetch } = query;
  if (data === undefined && !error)
    return <Skeleton height={height} role="status" aria-label={`Loading ${what}`} />;
  const title =
    data === undefined ? `Could not load ${what}` : `Could not refresh ${what}, so this may be out of date`;
  return (
    <>
      <Failure title={title} error={error} onRetry={() => refetch()} />
      {data !== undefined && children(data)}
    </>
  );
}
