import { lstat, realpath, rm, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import {
  draftOf,
  type Lock,
  openFile,
  openIfPresent,
  tryLock,
  using,
  writeDurably,
} from '@coldseal/engine/node';
import {
  bytesSource,
  ColdsealError,
  currentKey,
  decodePreamble,
  equalBytes,
  type Key,
  LIMITS,
  NO_BYTES,
  PREAMBLE_BYTES,
  readPublicFront,
  toHex,
} from '@coldseal/format';
import { generateKey, type KeyTools } from '../keygen.js';
import { firstStateOf, LogSigner, publicFileOf } from '../log-signer.js';
import { decodeKeyFile, encodeKeyFile, type KeyContents, type Progress } from './key-codec.js';
import { HighWaterMark, refuseIfProofIsAhead } from './rollback.js';

/** The path of a file that is kept beside a key: NAME.key has NAME.pub and NAME.token. */
export function besideKey(keyPath: string, extension: string): string {
  return keyPath.replace(/\.key$/, '') + extension;
}

function publicPathOf(keyPath: string, key: Key): string {
  return besideKey(keyPath, key.firstEpoch === 0 ? '.pub' : '.successor.pub');
}

async function writeKeyFile(path: string, contents: KeyContents, exclusive = false): Promise<void> {
  const bytes = encodeKeyFile(contents);
  await writeDurably(path, [bytes], { mode: 0o600, exclusive }).finally(() => bytes.fill(0));
}

async function lockKey(path: string): Promise<Lock> {
  const lock = await tryLock(`${path}.lock`);
  if (!lock) throw new ColdsealError('key-locked', `${path} is locked: another signer is using it.`);
  return lock;
}

/** Writes NAME.key and NAME.pub, and gives the key id. It never replaces a file. */
export async function createKeyFile(tools: KeyTools, name: string, capacity: number): Promise<string> {
  const keyPath = `${besideKey(name, '')}.key`;
  const publicPath = besideKey(keyPath, '.pub');
  if (!(await stat(dirname(keyPath)).catch(() => undefined))?.isDirectory()) {
    throw new ColdsealError('not-found', `The folder ${dirname(keyPath)} does not exist.`);
  }
  return using(lockKey(keyPath), async () => {
    for (const path of [keyPath, publicPath]) {
      if (await lstat(path).catch(() => undefined)) {
        throw new ColdsealError(
          'conflict',
          `${path} already exists, and a key is never overwritten. Choose another name.`,
        );
      }
    }
    const made = await generateKey(tools, capacity);
    const state = firstStateOf(made);
    await writeKeyFile(keyPath, { ...state, progress: { cursors: [] }, undelivered: NO_BYTES }, true);
    made.secret.fill(0);
    await writeDurably(publicPath, [publicFileOf(state.lineage, made.table)], { exclusive: true });
    return toHex(state.lineage.firstKey.id);
  });
}

/** The stored public file, if it is this key's. */
async function loadPublicFile(keyPath: string, key: Key): Promise<Uint8Array | undefined> {
  try {
    const bytes = await using(openIfPresent(publicPathOf(keyPath, key)), async (file) =>
      file && file.size <= LIMITS.publicKeyBytes ? file.read(0, file.size) : NO_BYTES,
    );
    const { lineage } = await readPublicFront(bytesSource(bytes));
    return equalBytes(currentKey(lineage).id, key.id) ? bytes : undefined;
  } catch (error) {
    if (error instanceof ColdsealError) return undefined;
    throw error;
  }
}

/** A key file that this process has locked. Signatures leave only after `commit`. */
export class KeyFile {
  readonly path: string;
  readonly signer: LogSigner;
  progress: Progress;
  /** Signed bytes that are committed here, and not yet safe anywhere else. */
  undelivered: Uint8Array;

  readonly #lock: Lock;
  readonly #mark: HighWaterMark;
  readonly #checkedFolders = new Set<string>();
  #committedEpoch: number;
  #storedKey: Key;

  private constructor(
    path: string,
    signer: LogSigner,
    contents: KeyContents,
    lock: Lock,
    mark: HighWaterMark,
  ) {
    this.path = path;
    this.signer = signer;
    this.progress = contents.progress;
    this.undelivered = contents.undelivered;
    this.#lock = lock;
    this.#mark = mark;
    this.#committedEpoch = contents.next.epoch;
    this.#storedKey = signer.key;
  }

  static async open(tools: KeyTools, givenPath: string): Promise<KeyFile> {
    // First, so that a mistyped path leaves no lock file behind.
    await using(openFile(givenPath), async (file) =>
      decodePreamble(await file.read(0, Math.min(file.size, PREAMBLE_BYTES)), 'secret key'),
    );
    // Replacing a symbolic link would leave the old state at its target.
    const path = await realpath(givenPath);
    const lock = await lockKey(path);
    let mark: HighWaterMark | undefined;
    try {
      await rm(draftOf(path), { force: true });
      const bytes = await using(openFile(path), (file) => file.read(0, file.size));
      const contents = await decodeKeyFile(bytes);
      bytes.fill(0, 0, PREAMBLE_BYTES + contents.secret.length);
      mark = await HighWaterMark.open(contents.lineage.firstKey.id);
      await mark.check(contents.next);
      const { secret, lineage, next } = contents;
      const signer = await LogSigner.resume(tools, { secret, lineage, next }, (key) =>
        loadPublicFile(path, key),
      );
      if (contents.undelivered.length > 0) {
        signer.noteRestart();
        // The crash may have come between the two writes of a commit.
        await mark.raise(next);
      }
      return new KeyFile(path, signer, contents, lock, mark);
    } catch (error) {
      await mark?.close();
      await lock.close();
      throw error;
    }
  }

  get keyId(): Uint8Array {
    return this.signer.state.lineage.firstKey.id;
  }

  /** Nothing is half done, so the key can turn to another file. */
  get settled(): boolean {
    return this.undelivered.length === 0 && this.signer.state.next.epoch === this.#committedEpoch;
  }

  /** Refuses to go on if a proof in the same folder as `file` shows that this key file is stale. */
  async checkBeside(file: string): Promise<void> {
    const folder = dirname(resolve(file));
    if (!this.#checkedFolders.has(folder)) await refuseIfProofIsAhead(this.signer.state, folder);
    this.#checkedFolders.add(folder);
  }

  /** Stores the signer's state and what it has signed, in one atomic and durable write. */
  async commit(progress: Progress, undelivered = NO_BYTES): Promise<void> {
    const { state, key } = this.signer;
    await writeKeyFile(this.path, { ...state, progress, undelivered });
    this.progress = progress;
    this.undelivered = undelivered;
    if (state.next.epoch > this.#committedEpoch) await this.#mark.raise(state.next);
    this.#committedEpoch = state.next.epoch;
    // Only now, since it holds the hand-over's signature.
    if (key !== this.#storedKey)
      await writeDurably(publicPathOf(this.path, key), [await this.signer.publicFile()]);
    this.#storedKey = key;
  }

  async close(): Promise<void> {
    this.signer.close();
    await this.#mark.close();
    await this.#lock.close();
  }
}
