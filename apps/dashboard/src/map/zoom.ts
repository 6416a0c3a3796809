import { verdictOf } from '@coldseal/format';
import { useUrlParams } from '../parts/params';
import type { MapSource } from './source';

export interface Zoom {
  umbrella?: number;
  epoch?: number;
}

function openingOf({ findings, total }: MapSource): Zoom {
  const worst = verdictOf(findings);
  const finding = findings.find((each) => verdictOf([each]) === worst);
  if (finding) return { umbrella: finding.umbrella, epoch: finding.epoch };
  return total === 1 ? { umbrella: 0 } : {};
}

export function useSetZoom(): (zoom: Zoom) => void {
  const params = useUrlParams();
  return ({ umbrella, epoch }) => params.change({ umbrella, epoch }, { replace: true });
}

/** The zoom in the address, or else the one that shows what matters most. */
export function useZoom(source: MapSource): Zoom {
  const params = useUrlParams();
  const zoom = { umbrella: params.whole('umbrella'), epoch: params.whole('epoch') };
  return zoom.umbrella === undefined && zoom.epoch === undefined ? openingOf(source) : zoom;
}
