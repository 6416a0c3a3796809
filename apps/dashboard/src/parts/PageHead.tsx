import { Group, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';

interface PageHeadProps {
  title: string;
  badge?: ReactNode;
  lead?: string;
  /** The page's actions. */
  children?: ReactNode;
}

export function PageHead({ title, badge, lead, children }: PageHeadProps): ReactNode {
  useDocumentTitle(`${title} · Coldseal`);
  return (
    <Group justify="space-between" gap="sm">
      <div>
        <Group gap="xs">
          <Title order={1} lts="-0.02em" style={{ overflowWrap: 'anywhere' }}>
            {title}
          </Title>
          {badge}
        </Group>
        {lead && <Text c="dimmed">{lead}</Text>}
      </div>
      {children && <Group gap="xs">{children}</Group>}
    </Group>
  );
}
