// Evidence that a key file is older than what its key has signed.
import { readdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import {
  causeOf,
  hasCode,
  type Lock,
  makeFolder,
  openFile,
  tryLock,
  using,
  writeDurably,
} from '@coldseal/engine/node';
import {
  type ByteSource,
  ColdsealError,
  endOf,
  equalBytes,
  numeral,
  ORIGIN,
  openProof,
  type Position,
  toHex,
  utf8,
} from '@coldseal/format';

export interface Witnessed {
  epoch: number;
  chain?: string;
}

/** Signing one epoch twice reveals the key, so any witness of a later or different state stops it. */
function refusalOf(next: Position, seen: Witnessed, witness: string): ColdsealError | undefined {
  const diverged = seen.epoch === next.epoch && seen.chain !== undefined && seen.chain !== toHex(next.chain);
  if (seen.epoch <= next.epoch && !diverged) return undefined;
  const evidence = diverged
    ? `${witness} shows a different history up to epoch ${numeral(next.epoch)}`
    : `${witness} is ahead of the key (epoch ${numeral(seen.epoch)} against ${numeral(next.epoch)})`;
  return new ColdsealError(
    'key-behind',
    `This key file was restored or copied: ${evidence}. Signing an epoch twice would reveal the key, so nothing was signed. Use the current key file, or make a new key.`,
  );
}

/** Where a proof of this log ends, if that could be past `next`. */
async function endOfProof(
  source: ByteSource,
  keyId: Uint8Array,
  next: Position,
): Promise<Witnessed | undefined> {
  const proof = await openProof(source);
  const { epoch, chain } = proof.end;
  const settled = epoch < next.epoch || (epoch === next.epoch && equalBytes(chain, next.chain));
  if (settled || !equalBytes(proof.firstKey.id, keyId)) return undefined;
  // An export may end with an invalid epoch, which this key never signed.
  let end: Position | undefined;
  for await (const record of proof.records()) if (record.type === 'umbrella') end = endOf(record.umbrella);
  return end && { epoch: end.epoch, chain: toHex(end.chain) };
}

/** The log's proofs in a folder that may be ahead of `next`. */
export async function* proofsIn(
  folder: string,
  keyId: Uint8Array,
  next: Position,
): AsyncGenerator<{ path: string; end: Witnessed }> {
  const names = await readdir(folder).catch((error) =>
    hasCode(error, 'EACCES', 'ENOENT', 'ENOTDIR') ? [] : Promise.reject(error),
  );
  for (const path of names.filter((name) => name.endsWith('.proof')).map((name) => join(folder, name))) {
    const end = await using(openFile(path), (source) => endOfProof(source, keyId, next)).catch((error) =>
      // What cannot be read as a proof is no evidence.
      error instanceof ColdsealError ? undefined : Promise.reject(error),
    );
    if (end) yield { path, end };
  }
}

function stateFolder(): string {
  const { COLDSEAL_STATE_DIR, XDG_STATE_HOME } = process.env;
  return resolve(
    COLDSEAL_STATE_DIR || join(XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'coldseal'),
  );
}

/** The furthest that this user's signers have taken a key, kept apart from the key file. */
export class HighWaterMark {
  readonly #path: string;
  readonly #lock: Lock;

  private constructor(path: string, lock: Lock) {
    this.#path = path;
    this.#lock = lock;
  }

  static async open(keyId: Uint8Array): Promise<HighWaterMark> {
    const folder = stateFolder();
    const path = join(folder, `${toHex(keyId)}.mark`);
    let lock: Lock | undefined;
    try {
      await makeFolder(folder);
      lock = await tryLock(`${path}.lock`);
    } catch (error) {
      const advice = 'Set COLDSEAL_STATE_DIR to a lasting folder that is not backed up with the key.';
      throw new ColdsealError(
        'refused',
        `The state folder ${folder} cannot be used: ${causeOf(error)}. ${advice}`,
      );
    }
    if (!lock)
      throw new ColdsealError(
        'key-locked',
        'A copy of this key is in use by another signer. Never copy a key.',
      );
    return new HighWaterMark(path, lock);
  }

  async check(next: Position): Promise<void> {
    const text = await readFile(this.#path, 'utf8').catch((error) =>
      hasCode(error, 'ENOENT') ? undefined : Promise.reject(error),
    );
    if (text === undefined) return;
    const [, epoch, chain] = /^(\d+) ([0-9a-f]{64})\n$/.exec(text) ?? [];
    if (!chain) {
      const advice = 'Delete it only if you are sure that the key file was never restored or copied.';
      throw new ColdsealError('malformed', `The high-water mark ${this.#path} is damaged. ${advice}`);
    }
    const refusal = refusalOf(next, { epoch: Number(epoch), chain }, `the high-water mark ${this.#path}`);
    if (refusal) throw refusal;
  }

  /** A key file that one witness has exposed stays refused where that witness is not at hand. */
  async checkAgainst(next: Position, seen: Witnessed, witness: string): Promise<void> {
    const refusal = refusalOf(next, seen, witness);
    if (!refusal) return;
    await this.#write(seen.epoch, seen.chain ?? toHex(ORIGIN.chain));
    throw refusal;
  }

  raise(next: Position): Promise<void> {
    return this.#write(next.epoch, toHex(next.chain));
  }

  #write(epoch: number, chain: string): Promise<void> {
    return writeDurably(this.#path, [utf8(`${epoch} ${chain}\n`)], { mode: 0o600 });
  }

  get lockPath(): string {
    return `${this.#path}.lock`;
  }

  close(): Promise<void> {
    return this.#lock.close();
  }
}
