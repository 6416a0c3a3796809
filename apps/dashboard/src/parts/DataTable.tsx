import { type MantineBreakpoint, Table, Text } from '@mantine/core';
import type { Key, ReactNode } from 'react';
import classes from './parts.module.css';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  align?: 'right';
  /** Takes the width that is left, and wraps. */
  wide?: boolean;
  /** Left out on narrower screens. */
  from?: MantineBreakpoint;
}

interface DataTableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  keyOf: (row: Row) => Key;
  /** Shown instead when there are no rows. */
  empty: ReactNode;
}

export function DataTable<Row>({ label, columns, rows, keyOf, empty }: DataTableProps<Row>): ReactNode {
  if (rows.length === 0)
    return (
      <Text component="div" p="md" c="dimmed">
        {empty}
      </Text>
    );
  return (
    <div className={classes.table}>
      <Table aria-label={label} fz="sm" horizontalSpacing="md" verticalSpacing={9} borderColor="var(--line)">
        <Table.Thead>
          <Table.Tr>
            {columns.map(({ title, align, from }) => (
              <Table.Th key={title} ta={align} visibleFrom={from}>
                {title}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr key={keyOf(row)}>
              {columns.map(({ title, cell, align, wide, from }) => (
                <Table.Td key={title} ta={align} visibleFrom={from} data-wide={wide}>
                  {cell(row)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}
