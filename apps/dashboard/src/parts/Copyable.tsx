import { ActionIcon, Text } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import classes from './parts.module.css';

/** Text to take elsewhere. `what` names it, such as "key id". */
export function Copyable({ what, text }: { what: string; text: string }): ReactNode {
  const { copy, copied, error } = useClipboard();
  return (
    <div>
      <figure className={classes.copyable} aria-label={what}>
        <pre>{text}</pre>
        <ActionIcon
          variant="default"
          aria-label={copied ? 'Copied' : `Copy the ${what}`}
          onClick={() => copy(text)}
        >
          {copied ? <IconCheck size={15} /> : <IconCopy size={15} />}
        </ActionIcon>
      </figure>
      {error && (
        <Text role="alert" size="xs" mt={4}>
          The browser would not copy. Select the text and copy it by hand.
        </Text>
      )}
    </div>
  );
}
