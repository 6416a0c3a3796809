import { Button, FileButton, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { IconFileImport } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import classes from './parts.module.css';

interface PickerProps {
  label: string;
  multiple?: boolean;
  onFiles: (files: File[]) => void;
  /** The button's text, where it is shorter than the label. */
  children?: ReactNode;
}

export function FilePicker({ label, multiple, onFiles, children = label }: PickerProps): ReactNode {
  const reset = useRef<() => void>(null);
  function take(picked: File[] | File | null): void {
    const files = [picked ?? []].flat();
    if (files.length > 0) onFiles(files);
    // Otherwise picking the same file again, after an edit, would go unnoticed.
    reset.current?.();
  }
  return (
    <FileButton multiple={multiple} resetRef={reset} onChange={take} inputProps={{ 'aria-label': label }}>
      {({ onClick }) => (
        <Button variant="default" size="xs" flex="none" aria-label={label} onClick={onClick}>
          {children}
        </Button>
      )}
    </FileButton>
  );
}

/** Takes drops anywhere in the window, since a near miss would make the browser open the file. */
export function DropZone({ invitation, ...picker }: PickerProps & { invitation: string }): ReactNode {
  const [hovering, setHovering] = useState(false);
  function claim(event: DragEvent): boolean {
    const hasFiles = event.dataTransfer?.types.includes('Files') ?? false;
    if (hasFiles) event.preventDefault();
    return hasFiles;
  }
  useWindowEvent('dragover', (event) => setHovering(claim(event)));
  useWindowEvent('dragleave', () => setHovering(false));
  useWindowEvent('drop', (event) => {
    setHovering(false);
    if (claim(event)) picker.onFiles([...(event.dataTransfer?.files ?? [])]);
  });
  return (
    <div className={classes.dropZone} data-hovering={hovering || undefined}>
      <IconFileImport size={26} stroke={1.4} aria-hidden />
      <Text size="sm">{invitation}</Text>
      <FilePicker {...picker} />
    </div>
  );
}
