import { useSearchParams } from 'react-router';

type Changes = Record<string, string | number | undefined>;

export interface UrlParams {
  text(name: string): string;
  whole(name: string): number | undefined;
  /** Leaves the other parameters, and the scroll position, as they are. */
  change(changes: Changes, options?: { replace: boolean }): void;
}

export function useUrlParams(): UrlParams {
  const [params, setParams] = useSearchParams();
  const text = (name: string): string => params.get(name) ?? '';
  return {
    text,
    whole: (name) => (/^\d{1,15}$/.test(text(name)) ? Number(text(name)) : undefined),
    change(changes, options) {
      const next = new URLSearchParams(params);
      for (const [name, value] of Object.entries(changes)) {
        if (value === undefined || value === '') next.delete(name);
        else next.set(name, String(value));
      }
      // A field that shows a parameter loses keys and its caret unless it is updated at once.
      setParams(next, { preventScrollReset: true, flushSync: true, ...options });
    },
  };
}
