import type { Finding, Notice } from '@coldseal/format';
import { type ReactNode, useRef } from 'react';
import { Columns } from '../parts/Columns';
import { Findings } from '../verdict/Findings';
import { Notices } from '../verdict/Notices';
import { ArchiveMap } from './ArchiveMap';
import type { MapSource } from './source';
import { useSetZoom, useZoom } from './zoom';

interface EvidenceProps {
  source: MapSource;
  notices: Notice[];
  /** Facts about the archive, shown below the findings. */
  children: ReactNode;
}

/** The map, beside the findings that steer it. */
export function Evidence({ source, notices, children }: EvidenceProps): ReactNode {
  const { epoch } = useZoom(source);
  const setZoom = useSetZoom();
  const map = useRef<HTMLDivElement>(null);
  function show(finding: Finding): void {
    setZoom(finding);
    map.current?.scrollIntoView({ block: 'nearest' });
  }
  return (
    <Columns
      side={
        <>
          <Findings findings={source.findings} epoch={epoch} onPick={show} />
          {children}
          <Notices notices={notices} />
        </>
      }
    >
      <div ref={map}>
        <ArchiveMap source={source} />
      </div>
    </Columns>
  );
}
