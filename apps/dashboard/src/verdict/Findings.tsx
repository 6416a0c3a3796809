import { type Finding, findingsAt, numeral, verdictOf } from '@coldseal/format';
import { Group, Text, UnstyledButton } from '@mantine/core';
import type { ReactNode } from 'react';
import { Panel } from '../parts/Panel';
import { Visible } from '../parts/Visible';
import { KIND_LABELS, keyOfFinding, whereOf } from './findings';
import { StateBadge } from './StateBadge';
import classes from './verdict.module.css';

interface FindingsProps {
  findings: Finding[];
  /** The epoch that the map shows. */
  epoch: number | undefined;
  onPick: (finding: Finding) => void;
}

export function Findings({ findings, epoch, onPick }: FindingsProps): ReactNode {
  if (findings.length === 0) return null;
  const shown = epoch === undefined ? [] : findingsAt(findings, epoch);
  return (
    <Panel title="Findings" aside={numeral(findings.length)} flush>
      <ul className={classes.list}>
        {findings.map((finding) => (
          <li key={keyOfFinding(finding)}>
            <UnstyledButton
              className={classes.finding}
              aria-current={shown.includes(finding)}
              onClick={() => onPick(finding)}
            >
              <Group component="span" gap={8}>
                <StateBadge state={verdictOf([finding])} label={KIND_LABELS[finding.kind]} />
                <Text span size="sm" fw={600}>
                  {whereOf(finding)}
                </Text>
              </Group>
              <Visible text={finding.message} />
              {finding.segment && (
                <Text span size="xs" c="dimmed" ff="monospace">
                  <Visible text={finding.segment} />
                </Text>
              )}
            </UnstyledButton>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
