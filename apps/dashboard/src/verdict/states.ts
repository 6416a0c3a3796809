import type { api } from '@coldseal/client';
import {
  type Icon,
  IconAlertTriangle,
  IconCircleCheck,
  IconCircleDashed,
  IconCircleHalf2,
  IconClock,
  IconHelpCircle,
  IconLink,
} from '@tabler/icons-react';

/** A link is an epoch whose entries are kept in another file. */
export type State = api.Status | 'link';

export const STATES: Record<State, { label: string; Icon: Icon }> = {
  tampered: { label: 'Tampered', Icon: IconAlertTriangle },
  'cannot-check': { label: 'Cannot check', Icon: IconHelpCircle },
  incomplete: { label: 'Incomplete', Icon: IconCircleHalf2 },
  unaudited: { label: 'Not yet audited', Icon: IconClock },
  intact: { label: 'Intact', Icon: IconCircleCheck },
  empty: { label: 'No entries yet', Icon: IconCircleDashed },
  link: { label: 'Not in this file', Icon: IconLink },
};
