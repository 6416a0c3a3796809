import { capitalized, numeral } from '@coldseal/format';
import { Group, Pagination, Text } from '@mantine/core';
import type { ReactNode } from 'react';

interface PagerProps {
  /** In the plural. */
  what: string;
  /** From 1. */
  page: number;
  size: number;
  total: number;
  onChange: (page: number) => void;
  inset?: boolean;
}

export function offsetOf(page: number, size: number): number {
  return (page - 1) * size;
}

export function Pager({ what, page, size, total, onChange, inset }: PagerProps): ReactNode {
  if (total <= size && page === 1) return null;
  return (
    <Group
      component="nav"
      aria-label={`Pages of ${what}`}
      justify="space-between"
      gap="xs"
      p={inset ? 'sm' : 0}
    >
      <Text size="xs" c="dimmed">
        {capitalized(what)}: {numeral(total)} in all
      </Text>
      <Pagination
        size="sm"
        total={Math.ceil(total / size)}
        value={page}
        onChange={onChange}
        getControlProps={(control) => ({ 'aria-label': `${capitalized(control)} page` })}
      />
    </Group>
  );
}
