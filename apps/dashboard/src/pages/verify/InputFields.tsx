import { isKeyId } from '@coldseal/format';
import { Text, TextInput } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { DropZone, FilePicker } from '../../parts/DropZone';
import { FileName } from '../../parts/FileName';
import { Visible } from '../../parts/Visible';
import type { Role } from './files';
import type { VerifyInputs } from './inputs';
import classes from './verify.module.css';

interface InputFieldsProps {
  inputs: VerifyInputs;
  onFiles: (files: File[], role?: Role) => void;
  onKeyId: (keyId: string) => void;
}

const TRUST_HINT =
  'The verdict is only as good as the key id. Get it from the device, not from whoever gave you the log.';

const SLOTS = [
  { role: 'log', label: 'Log' },
  { role: 'proof', label: 'Proof' },
] as const;

export function InputFields({ inputs, onFiles, onKeyId }: InputFieldsProps): ReactNode {
  const { keyId, keyOrigin } = inputs;
  const malformed = keyId.trim() !== '' && !isKeyId(keyId);
  return (
    <div className={classes.inputs}>
      <DropZone
        multiple
        label="Choose files"
        invitation="Drop a log and its proof here. A .pub file may come too."
        onFiles={onFiles}
      />
      <div className={classes.fields}>
        {SLOTS.map(({ role, label }) => {
          const file = inputs[role];
          return (
            <Fragment key={role}>
              <Text size="sm" fw={600}>
                {label}
              </Text>
              {file ? (
                <FileName file={file} />
              ) : (
                <Text size="sm" c="dimmed">
                  None yet
                </Text>
              )}
              <FilePicker label={`Choose the ${role}`} onFiles={(files) => onFiles(files, role)}>
                Choose
              </FilePicker>
            </Fragment>
          );
        })}
        <Text component="label" htmlFor="key-id" size="sm" fw={600}>
          Key id
        </Text>
        <TextInput
          id="key-id"
          size="xs"
          placeholder="64 hexadecimal digits"
          autoComplete="off"
          spellCheck={false}
          classNames={{ input: classes.keyId }}
          value={keyId}
          error={malformed && 'A key id is 64 hexadecimal digits.'}
          onChange={({ target }) => onKeyId(target.value)}
        />
        <FilePicker label="Read the key id from a .pub file" onFiles={(files) => onFiles(files, 'key')}>
          From .pub
        </FilePicker>
        <Text size="xs" c="dimmed" className={classes.hint}>
          <Visible text={keyOrigin ?? TRUST_HINT} />
        </Text>
      </div>
    </div>
  );
}
