import { readSync } from 'node:fs';
import { constants, type FileHandle, open } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { type ByteSource, ColdsealError, KIB, messageOf, type Reader } from '@coldseal/format';

export interface FileSource extends ByteSource {
  readonly handle: number;
  /** Its read and write permissions. */
  readonly mode: number;
  /** Makes what has been written to the file durable. */
  sync(): Promise<void>;
  close(): Promise<void>;
}

/** The system's own words for a failure, such as "no such file or directory". */
export function causeOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException | undefined)?.code ?? '');
}

function unreadable(subject: string, error: unknown): ColdsealError {
  return new ColdsealError('unreadable', `${subject} could not be read: ${causeOf(error)}.`);
}

const SHRANK = new Error('it shrank while it was being read');

async function readFully(file: FileHandle, offset: number, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(Buffer.allocUnsafeSlow(length).buffer);
  for (let done = 0; done < length; ) {
    const { bytesRead } = await file.read(bytes, done, length - done, offset + done);
    if (bytesRead === 0) throw SHRANK;
    done += bytesRead;
  }
  return bytes;
}

/** The file as long as it is now, or undefined if there is none. Later growth is not seen. */
export async function openIfPresent(path: string, subject = path): Promise<FileSource | undefined> {
  let opened: FileHandle | undefined;
  try {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
    opened = file;
    const stats = await file.stat();
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
    return {
      size: stats.size,
      handle: file.fd,
      mode: stats.mode & 0o666,
      read: (offset, length) =>
        readFully(file, offset, length).catch((error) => Promise.reject(unreadable(subject, error))),
      // Read-only and special file systems have nothing to flush, and say so with these codes.
      sync: () =>
        file
          .datasync()
          .catch((error) => (hasCode(error, 'EINVAL', 'EROFS', 'EPERM') ? undefined : Promise.reject(error))),
      close: () => file.close(),
    };
  } catch (error) {
    await opened?.close();
    if (hasCode(error, 'ENOENT')) return undefined;
    throw unreadable(subject, error);
  }
}

/** Lends an opened source to `use`, and closes it afterwards. */
export async function using<Source extends { close(): Promise<void> } | undefined, T>(
  opening: Promise<Source>,
  use: (source: Source) => Promise<T>,
): Promise<T> {
  const source = await opening;
  try {
    return await use(source);
  } finally {
    await source?.close();
  }
}

export async function openFile(path: string): Promise<FileSource> {
  const source = await openIfPresent(path);
  if (!source) throw new ColdsealError('not-found', `${path} does not exist.`);
  return source;
}

let reused = new Uint8Array(0);

/** Reads into one buffer per thread, in pieces that stay in the processor's cache until hashed. */
export function descriptorReader(descriptor: number): Reader {
  return {
    chunkBytes: 160 * KIB,
    async lend(offset, length, use) {
      if (reused.length < length) reused = new Uint8Array(Math.max(length, 2 * reused.length));
      try {
        for (let done = 0; done < length; ) {
          const bytesRead = readSync(descriptor, reused, done, length - done, offset + done);
          if (bytesRead === 0) throw SHRANK;
          done += bytesRead;
        }
      } catch (error) {
        throw unreadable('The data', error);
      }
      return use(reused.subarray(0, length));
    },
  };
}
