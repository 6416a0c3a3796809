import { type FileHandle, link, mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { hasCode, using } from './file.js';

export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** A new or renamed file survives a power cut only once its folder is flushed too. */
export async function syncFolder(path: string): Promise<void> {
  if (process.platform !== 'win32') await using(open(path, 'r'), (folder) => folder.sync());
}

export async function makeFolder(path: string): Promise<void> {
  const firstMade = await mkdir(path, { recursive: true, mode: 0o700 });
  if (firstMade === undefined) return;
  for (let made = path; made.length >= firstMade.length; made = dirname(made))
    await syncFolder(dirname(made));
}

/** Has a system error name the file that the user knows. A failed write names none, or a draft. */
export function about(path: string, error: unknown): unknown {
  return error instanceof Error && 'errno' in error ? Object.assign(error, { path }) : error;
}

export async function writeAll(file: FileHandle, bytes: Uint8Array, offset: number): Promise<void> {
  for (let done = 0; done < bytes.length; ) {
    done += (await file.write(bytes, done, bytes.length - done, offset + done)).bytesWritten;
  }
}

export async function renameDurably(from: string, to: string): Promise<void> {
  await rename(from, to);
  await syncFolder(dirname(to));
}

/** Gives a draft its name, failing with EEXIST if that is taken. */
async function claimName(draft: string, path: string): Promise<void> {
  try {
    await link(draft, path);
  } catch (error) {
    if (!hasCode(error, 'EPERM', 'ENOTSUP', 'ENOSYS')) throw error;
    // FAT and some network shares have no hard links.
    await (await open(path, 'wx')).close();
    await rename(draft, path);
  }
  await syncFolder(dirname(path));
}

export interface WriteOptions {
  mode?: number;
  /** Fail with EEXIST rather than replace a file. */
  exclusive?: boolean;
}

export function draftOf(path: string): string {
  return `${path}.coldseal-draft`;
}

/** After a crash, `path` holds all of its old bytes or all of the new. One writer at a time. */
export async function writeDurably(
  path: string,
  chunks: Chunks,
  { mode, exclusive }: WriteOptions = {},
): Promise<void> {
  const draft = draftOf(path);
  await rm(draft, { force: true });
  try {
    await using(open(draft, 'wx', mode), async (file) => {
      let offset = 0;
      for await (const chunk of chunks) {
        await writeAll(file, chunk, offset);
        offset += chunk.length;
      }
      await file.sync();
    });
    await (exclusive ? claimName : renameDurably)(draft, path);
  } catch (error) {
    throw about(path, error);
  } finally {
    await rm(draft, { force: true });
  }
}
