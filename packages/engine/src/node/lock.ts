import { open } from 'node:fs/promises';

export interface Lock {
  close(): Promise<void>;
}

/** Undefined if another holds it. The system drops the lock when its holder dies, so none goes stale. */
export async function tryLock(path: string): Promise<Lock | undefined> {
  const extensions = await import('fs-native-extensions');
  const file = await open(path, 'a', 0o600);
  if (extensions.tryLock(file.fd)) return file;
  await file.close();
  return undefined;
}
