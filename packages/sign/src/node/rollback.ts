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
  ColdsealError,
  equalBytes,
  numeral,
  openProof,
  type Position,
  type Proof,
  toHex,
  utf8,
} from '@coldseal/format';
import type { SignerState } from '../log-signer.js';

export interface Witnessed {
  epoch: number;
  chain?: string;
}

/** Signing one epoch twice reveals the key, so any witness of a later or different state stops it. */
export function refuseIfBehind(next: Position, seen: Witnessed, witness: string): void {
  const diverged = seen.epoch === next.epoch && seen.chain !== undefined && seen.chain !== toHex(next.chain);
  if (seen.epoch <= next.epoch && !diverged) return;
  const evidence = diverged
    ? `${witness} shows a different history up to epoch ${numeral(next.epoch)}`
    : `${witness} is ahead of the key (epoch ${numeral(seen.epoch)} against ${numeral(next.epoch)})`;
  throw new ColdsealError(
    'key-behind',
    `This key file was restored or copied: ${evidence}. Signing an epoch twice would reveal the key, so nothing was signed. Use the current key file, or make a new key.`,
  );
}

async function tryOpenProof(path: string): Promise<Proof | undefined> {
  try {
    return await using(openFile(path), openProof);
  } catch (error) {
    // What cannot be read as a proof is no evidence.
    if (error instanceof ColdsealError) return undefined;
    throw error;
  }
}

export async function refuseIfProofIsAhead({ lineage, next }: SignerState, folder: string): Promise<void> {
  const names = await readdir(folder).catch((error) =>
    hasCode(error, 'EACCES', 'ENOENT', 'ENOTDIR') ? [] : Promise.reject(error),
  );
  for (const name of names.filter((one) => one.endsWith('.proof'))) {
    const proof = await tryOpenProof(join(folder, name));
    if (proof && equalBytes(proof.firstKey.id, lineage.firstKey.id)) {
      refuseIfBehind(
        next,
        { epoch: proof.end.epoch, chain: toHex(proof.end.chain) },
        `the proof ${join(folder, name)}`,
      );
    }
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
    refuseIfBehind(next, { epoch: Number(epoch), chain }, `the high-water mark ${this.#path}`);
  }

  raise(next: Position): Promise<void> {
    return writeDurably(this.#path, [utf8(`${next.epoch} ${toHex(next.chain)}\n`)], { mode: 0o600 });
  }

  close(): Promise<void> {
    return this.#lock.close();
  }
}
