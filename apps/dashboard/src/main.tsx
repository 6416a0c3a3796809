import '@mantine/core/styles.css';
import './app/global.css';
import { MantineProvider } from '@mantine/core';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { RouterProvider } from 'react-router/dom';
import { router } from './app/router';
import { cssVariables, theme } from './app/theme';
import { VerifyInputsProvider } from './pages/verify/inputs';
import { queryClient } from './service/client';

const root = document.getElementById('root');
if (!root) throw new Error('The page has no root element.');

createRoot(root).render(
  <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
    <QueryClientProvider client={queryClient}>
      <VerifyInputsProvider>
        <RouterProvider router={router} />
      </VerifyInputsProvider>
    </QueryClientProvider>
  </MantineProvider>,
);
