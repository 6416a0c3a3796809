import { Button, SimpleGrid, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { type Icon, IconFlask, IconServer2, IconSignature } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Failure } from '../../parts/Failure';
import { PageHead } from '../../parts/PageHead';
import type { Demo } from './Demo';
import classes from './fleet.module.css';

interface OfferProps {
  Icon: Icon;
  title: string;
  text: string;
  children: ReactNode;
}

function Offer({ Icon, title, text, children }: OfferProps): ReactNode {
  return (
    <div className={classes.offer}>
      <ThemeIcon variant="light" size={38}>
        <Icon size={21} stroke={1.6} aria-hidden />
      </ThemeIcon>
      <Title order={2} fz="lg">
        {title}
      </Title>
      <Text c="dimmed" flex={1} mb="xs">
        {text}
      </Text>
      {children}
    </div>
  );
}

export function Welcome({ load }: Pick<Demo, 'load'>): ReactNode {
  return (
    <Stack maw={960} w="100%" mx="auto" mt="6vh" gap="lg">
      <PageHead
        title="No devices yet"
        lead="Devices sign their own logs. Coldseal keeps them, and proves that they are whole or shows where they are not."
      />
      <SimpleGrid cols={{ base: 1, sm: 3 }}>
        <Offer
          Icon={IconServer2}
          title="Start with a device"
          text="Copy a few commands. They make a key, enrol it and ship a log."
        >
          <Button component={Link} to="/enrol">
            Enrol a device
          </Button>
        </Offer>
        <Offer
          Icon={IconSignature}
          title="Try it on a file"
          text="Sign a log of your own, change a line, and see it caught. It never leaves this browser."
        >
          <Button component={Link} to="/sign" variant="default">
            Sign a log
          </Button>
        </Offer>
        <Offer
          Icon={IconFlask}
          title="Look around first"
          text="Made-up devices, really signed and really tampered with. It takes a few seconds, and one click removes it."
        >
          <Button variant="default" loading={load.isPending} onClick={() => load.mutate()}>
            Load the demo fleet
          </Button>
        </Offer>
      </SimpleGrid>
      <Text role="status" size="sm" c="dimmed" ta="center">
        {load.isPending && 'Signing, shipping and auditing the demo fleet…'}
      </Text>
      <Failure title="Could not load the demo fleet" error={load.error} />
    </Stack>
  );
}
