import type { Finding, Notice } from '@coldseal/format';
import { Stack } from '@mantine/core';
import { type ReactNode, useRef } from 'react';
import { Findings } from '../verdict/Findings';
import { Notices } from '../verdict/Notices';
import { ArchiveMap } from './ArchiveMap';
import classes from './map.module.css';
import type { MapSource } from './source';
import { useSetZoom, useZoom } from './zoom';

interface EvidenceProps {
  source: MapSource;
  notices: Notice[];
  facts: ReactNode;
  /** Shown below the map. */
  children?: ReactNode;
}

/** The map, beside the findings that steer it. */
export function Evidence({ source, notices, facts, children }: EvidenceProps): ReactNode {
  const { epoch } = useZoom(source);
  const setZoom = useSetZoom();
  const map = useRef<HTMLDivElement>(null);
  function show(finding: Finding): void {
    setZoom(finding);
    map.current?.scrollIntoView({ block: 'nearest' });
  }
  return (
    <div className={classes.evidence}>
      <div ref={map}>
        <ArchiveMap source={source} />
      </div>
      <Stack component="aside">
        <Findings findings={source.findings} epoch={epoch} onPick={show} />
        {facts}
        <Notices notices={notices} />
      </Stack>
      <Stack>{children}</Stack>
    </div>
  );
}
