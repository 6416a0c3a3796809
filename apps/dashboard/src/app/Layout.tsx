import { ActionIcon, Button, Group, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { IconMoon, IconSun } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, NavLink, Outlet, ScrollRestoration } from 'react-router';
import { Failure } from '../parts/Failure';
import { useSession, useSignOut } from '../service/session';
import classes from './Layout.module.css';
import mark from './mark.svg';

const PAGES = { '/': 'Fleet', '/enrol': 'Enrol', '/verify': 'Verify', '/sign': 'Sign' };

function SchemeButton(): ReactNode {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      aria-label={`Use the ${other} theme`}
      onClick={() => setColorScheme(other)}
    >
      {other === 'dark' ? <IconMoon size={17} /> : <IconSun size={17} />}
    </ActionIcon>
  );
}

export function Layout(): ReactNode {
  const session = useSession();
  const signOut = useSignOut();
  return (
    <>
      <header className={classes.header}>
        <div className={classes.bar}>
          <Link to="/" className={classes.wordmark}>
            <img src={mark} alt="" width={22} height={22} />
            Coldseal
          </Link>
          <nav className={classes.nav} aria-label="Pages">
            {Object.entries(PAGES).map(([path, label]) => (
              <NavLink key={path} to={path}>
                {label}
              </NavLink>
            ))}
          </nav>
          <Group gap="xs" ml="auto">
            <SchemeButton />
            {session.data && (
              <Button
                variant="default"
                size="xs"
                loading={signOut.isPending}
                onClick={() => signOut.mutate()}
              >
                Sign out
              </Button>
            )}
          </Group>
        </div>
      </header>
      <main className={classes.main}>
        <Failure title="You are still signed in" error={signOut.error} />
        <Outlet />
      </main>
      <ScrollRestoration />
    </>
  );
}
