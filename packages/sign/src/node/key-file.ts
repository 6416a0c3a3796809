import { lstat, realpath, rm, stat } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { draftOf, type Lock, openFile, tryLock, using, writeDurably } from '@coldseal/engine/node';
import {
  ColdsealError,
  chunksOf,
  decodePreamble,
  type Key,
  NO_BYTES,
  PREAMBLE_BYTES,
  toHex,
} from '@coldseal/format';
import { generateKey, type KeyTools } from '../keygen.js';
import { firstStateOf, LogSigner, publicFileOf } from '../log-signer.js';
import { decodeKeyFile, encodeKeyFile, type KeyContents, type Progress } from './key-codec.js';
import { besideKey, publicFileLoader, publicPathOf } from './public-file.js';
import { HighWaterMark, proofsIn, type Witnessed } from './rollback.js';

/** Changes whenever the file is replaced. */
async function versionOf(path: string): Promise<string> {
  const { ino, size, mtimeNs } = await stat(path, { bigint: true });
  return `${ino}:${size}:${mtimeNs}`;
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
  if (/^\.*\.key$/.test(basename(keyPath)))
    throw new ColdsealError('usage', `"${name}" is a folder, not a name for a key.`);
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
    await writeDurably(publicPath, chunksOf(publicFileOf(state.lineage, made.table)), { exclusive: true });
    return toHex(state.lineage.firstKey.id);
  });
}

/** A key file that this process has locked. Signatures leave only after `commit`. */
export class KeyFile {
  readonly path: string;
  readonly signer: LogSigner;
  progress: Progress;
  /** Signed bytes that are committed here, and not yet safe anywhere else. */
  undelivered: Uint8Array;
  /** The last commit refers to a proof's draft, or may do so since it failed. */
  mayHaveDraft = false;

  readonly #lock: Lock;
  readonly #mark: HighWaterMark;
  readonly #checkedFolders = new Set<string>();
  #committedEpoch: number;
  #storedKey: Key;
  #version = '';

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
      const signer = await LogSigner.resume(tools, { secret, lineage, next }, publicFileLoader(path));
      if (contents.undelivered.length > 0) {
        signer.noteRestart();
        // The crash may have come between the two writes of a commit.
        await mark.raise(next);
      }
      const key = new KeyFile(path, signer, contents, lock, mark);
      key.#version = await versionOf(path);
      await key.checkBeside(path);
      return key;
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
    if (this.#checkedFolders.has(folder)) return;
    for await (const { path, end } of proofsIn(folder, this.keyId, this.signer.state.next))
      await this.checkAgainst(end, `the proof ${path}`);
    this.#checkedFolders.add(folder);
  }

  /** Refuses to go on, now and later, if `witness` has seen the log further on than this key file. */
  checkAgainst(seen: Witnessed, witness: string): Promise<void> {
    return this.#mark.checkAgainst(this.signer.state.next, seen, witness);
  }

  get ownFiles(): string[] {
    return [this.path, `${this.path}.lock`, besideKey(this.path, '.token'), this.#mark.lockPath];
  }

  /** Stores the signer's state and what it has signed, in one atomic and durable write. */
  async commit(progress: Progress, undelivered = NO_BYTES): Promise<void> {
    const { state, key } = this.signer;
    // Locks fail silently on some network file systems.
    if ((await versionOf(this.path)) !== this.#version) {
      throw new ColdsealError(
        'key-locked',
        `Another program changed ${this.path} meanwhile, so nothing more was signed.`,
      );
    }
    this.mayHaveDraft = true;
    await writeKeyFile(this.path, { ...state, progress, undelivered });
    this.mayHaveDraft = progress.draft !== undefined;
    this.#version = await versionOf(this.path);
    this.progress = progress;
    this.undelivered = undelivered;
    if (state.next.epoch > this.#committedEpoch) await this.#mark.raise(state.next);
    this.#committedEpoch = state.next.epoch;
    // Only now, since it holds the hand-over's signature.
    if (key !== this.#storedKey)
      await writeDurably(publicPathOf(this.path, key), chunksOf(await this.signer.publicSource()));
    this.#storedKey = key;
  }

  async close(): Promise<void> {
    await this.signer.close();
    await this.#mark.close();
    await this.#lock.close();
  }
}
