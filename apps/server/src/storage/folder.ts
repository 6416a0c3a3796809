import { rm } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { causeOf, draftOf, makeFolder, openIfPresent, writeDurably } from '@coldseal/engine/node';
import { ColdsealError } from '@coldseal/format';
import type { Storage, StorageSettings } from './storage.js';

/** Objects as plain files under an absolute path. */
export function openStorage({ folder }: StorageSettings): Storage {
  function fileOf(path: string): string {
    const file = join(folder, path);
    if (!file.startsWith(folder + sep))
      throw new ColdsealError('unreadable', `${path} lies outside the storage.`);
    return file;
  }

  return {
    async put(path, chunks) {
      try {
        await makeFolder(dirname(fileOf(path)));
        await writeDurably(fileOf(path), chunks, { exclusive: true, mode: 0o600 });
      } catch (error) {
        if (error instanceof ColdsealError) throw error;
        throw new ColdsealError('service', `The service could not store ${path}: ${causeOf(error)}.`);
      }
    },
    open: async (path) => openIfPresent(fileOf(path), path),
    async remove(path) {
      await rm(draftOf(fileOf(path)), { force: true });
      await rm(fileOf(path), { force: true });
    },
  };
}
