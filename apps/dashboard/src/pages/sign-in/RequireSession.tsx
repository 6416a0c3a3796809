import type { ReactNode } from 'react';
import { Outlet } from 'react-router';
import { Loaded } from '../../parts/Loaded';
import { useSession } from '../../service/session';
import { SignedOut } from './SignedOut';

export function RequireSession(): ReactNode {
  return (
    <Loaded query={useSession()} what="your session">
      {(session) => (session ? <Outlet /> : <SignedOut />)}
    </Loaded>
  );
}
