import { Container } from '@mantine/core';
import type { ReactNode } from 'react';
import { createBrowserRouter, useRouteError } from 'react-router';
import { DevicePage } from '../pages/device/DevicePage';
import { EnrolPage } from '../pages/enrol/EnrolPage';
import { FleetPage } from '../pages/fleet/FleetPage';
import { SignPage } from '../pages/sign/SignPage';
import { RequireSession } from '../pages/sign-in/RequireSession';
import { SignInPage } from '../pages/sign-in/SignInPage';
import { VerifyPage } from '../pages/verify/VerifyPage';
import { Failure } from '../parts/Failure';
import { NotFound } from '../parts/NotFound';
import { Layout } from './Layout';

function Crash(): ReactNode {
  return (
    <Container py="xl">
      <Failure title="This page stopped working" error={useRouteError()} onRetry={() => location.reload()} />
    </Container>
  );
}

export const router = createBrowserRouter([
  {
    Component: Layout,
    ErrorBoundary: Crash,
    children: [
      { path: '/sign-in', Component: SignInPage },
      { path: '/verify', Component: VerifyPage },
      { path: '/sign', Component: SignPage },
      {
        Component: RequireSession,
        children: [
          { path: '/', Component: FleetPage },
          { path: '/enrol', Component: EnrolPage },
          { path: '/devices/:name', Component: DevicePage },
        ],
      },
      { path: '*', element: <NotFound title="There is no such page" /> },
    ],
  },
]);
