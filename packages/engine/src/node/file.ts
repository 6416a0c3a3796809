import { readSync } from 'node:fs';
import { constants, type FileHandle, open } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { type ByteSource, ColdsealError, type Lend, MIB, messageOf } from '@coldseal/format';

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

const PAGE = 4096;
const SMALL_READ = 4 * PAGE;

/**
 * Where in a large buffer to put a file's bytes from `offset` on. Such buffers start 16 bytes into a
 * page, and AMD Zen 3 copies five times slower to an address just past its source's place in a page.
 */
function skewFor(offset: number): number {
  return (offset + PAGE / 2 - 16) % PAGE;
}

async function readFully(file: FileHandle, offset: number, length: number): Promise<Uint8Array> {
  const skew = length > 16 * PAGE ? skewFor(offset) : 0;
  const bytes = new Uint8Array(Buffer.allocUnsafeSlow(skew + length).buffer, skew);
  for (let done = 0; done < length; ) {
    const range = [bytes, done, length - done, offset + done] as const;
    // Waiting for a small read would let a whole hashing job in before it.
    const bytesRead =
      length <= SMALL_READ ? readSync(file.fd, ...range) : (await file.read(...range)).bytesRead;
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

/** Reads into one buffer per thread: fresh memory would cost a page fault for every 4 KiB. */
export function lendFromDescriptor(descriptor: number): Lend {
  return async (offset, length, use) => {
    if (reused.length < PAGE + length) reused = new Uint8Array(PAGE + Math.max(2 * length, 16 * MIB));
    const bytes = reused.subarray(skewFor(offset), skewFor(offset) + length);
    try {
      for (let done = 0; done < length; ) {
        const bytesRead = readSync(descriptor, bytes, done, length - done, offset + done);
        if (bytesRead === 0) throw SHRANK;
        done += bytesRead;
      }
    } catch (error) {
      throw unreadable('The data', error);
    }
    return use(bytes);
  };
}
