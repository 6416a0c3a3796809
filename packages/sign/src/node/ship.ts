import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import {
  type ByteSource,
  ColdsealError,
  DEFAULTS,
  decodeUpload,
  EMPTY_SHAPE,
  type Engine,
  kindOf,
  type Layout,
  LIMITS,
  MIB,
  numeral,
  planOf,
  toHex,
  umbrellaRoom,
} from '@coldseal/format';
import { Planner } from '../planner.js';
import { signHandOverUpload, signUpload } from '../upload.js';
import { advanced, fingerprintOf, resumeOf } from './cursors.js';
import { withInput } from './inputs.js';
import type { Cursor } from './key-codec.js';
import type { KeyFile } from './key-file.js';
import { agreedLayout } from './layout.js';
import { finishInterruptedSeal } from './proof-draft.js';

/** The service, as one device sees it. */
export interface Uplink {
  device: string;
  standing(): Promise<{ keyId: string; nextEpoch: number; chain?: string }>;
  addSuccessor(publicFile: Uint8Array): Promise<unknown>;
  upload(bytes: Uint8Array): Promise<{ invalid: number[]; forked: number[] }>;
}

export interface ShipResult {
  source: string;
  entries: number;
  /** Another file now has this path, so it was shipped from its start. */
  replaced: boolean;
  /** Bytes at the end that are no whole entry yet. */
  leftOver: number;
}

/** Large enough to spread the cost of flushing. One more epoch of the largest size still fits an upload. */
const UPLOAD_BYTES = 8 * MIB;

/** The first epoch that the service has not acknowledged. */
export function firstUnacknowledged(key: KeyFile): number {
  const waiting = key.undelivered.length > 0 && !key.progress.draft;
  return waiting ? decodeUpload(key.undelivered).epochs[0].header.epoch : key.signer.state.next.epoch;
}

/** The archive is written once, so a secret that reaches it cannot be taken back. */
async function refuseSecrets(path: string, file: ByteSource): Promise<void> {
  const isToken = path.endsWith('.token') && existsSync(path.replace(/token$/, 'key'));
  if (isToken || kindOf(await file.read(0, Math.min(file.size, 8))) === 'secret key') {
    throw new ColdsealError('refused', `${path} is a Coldseal key or token, so it was left out.`);
  }
}

/** Signs files and uploads them. Each upload stays in the key file until it is acknowledged. */
export class Shipper {
  readonly #key: KeyFile;
  readonly #engine: Engine;
  readonly #uplink: Uplink;
  #acknowledged = Promise.resolve();
  /** Epochs that the service once acknowledged, and no longer has. */
  lostEpochs = 0;
  resent = false;

  private constructor(key: KeyFile, engine: Engine, uplink: Uplink) {
    this.#key = key;
    this.#engine = engine;
    this.#uplink = uplink;
  }

  /** Compares notes with the service, and sends what an earlier run left behind. */
  static async connect(key: KeyFile, engine: Engine, uplink: Uplink): Promise<Shipper> {
    const shipper = new Shipper(key, engine, uplink);
    const { keyId, nextEpoch, chain } = await uplink.standing();
    const { lineage } = key.signer.state;
    if (
      ![lineage.firstKey, ...lineage.successions.map((succession) => succession.key)].some(
        ({ id }) => toHex(id) === keyId,
      )
    ) {
      throw new ColdsealError('other-key', `The device ${uplink.device} is enrolled with another key.`);
    }
    await key.checkAgainst({ epoch: nextEpoch, chain }, 'the service');
    await finishInterruptedSeal(key, engine);
    shipper.lostEpochs = Math.max(0, firstUnacknowledged(key) - nextEpoch);
    if (keyId !== toHex(key.signer.key.id)) await uplink.addSuccessor(await key.signer.publicFile());
    shipper.resent = key.undelivered.length > 0;
    if (shipper.resent) {
      await shipper.#deliver();
      await key.commit(key.progress);
    }
    return shipper;
  }

  async #deliver(): Promise<void> {
    const { invalid, forked } = await this.#uplink.upload(this.#key.undelivered);
    if (forked.length > 0) {
      const message = `The service holds another signature on epoch ${numeral(forked[0])}. This key was copied or restored, and is now compromised. Replace it.`;
      throw new ColdsealError('key-behind', message);
    }
    if (invalid.length > 0) {
      const message = `Epoch ${numeral(invalid[0])} failed the service's check, so it was damaged on the way. Run the command again to resend it.`;
      throw new ColdsealError('service', message);
    }
  }

  /** Returns once the upload is under way, so that the next can be signed meanwhile. */
  async #send(upload: Uint8Array, cursors = this.#key.progress.cursors): Promise<void> {
    // The commit replaces the last upload, which must be acknowledged first.
    await this.#acknowledged;
    await this.#key.commit({ device: this.#uplink.device, cursors }, upload);
    this.#acknowledged = this.#deliver();
    // A failure is seen when its turn comes.
    this.#acknowledged.catch(() => {});
  }

  async #shipFrom(
    file: ByteSource,
    start: Omit<Cursor, 'fingerprint'>,
    resumed: Cursor | undefined,
    onProgress: (offset: number) => void,
  ): Promise<number> {
    const { signer } = this.#key;
    const planner = new Planner(this.#engine, file, start.offset, start.layout);
    // A new file with no entry still gets an empty epoch, so that the service knows of it.
    for (let previous = resumed; !previous || (await planner.hasMore()); ) {
      const context = { source: start.source, clock: Date.now() };
      if (signer.room === 0) {
        await this.#send(await signHandOverUpload(signer, context));
        await this.#acknowledged;
        await this.#uplink.addSuccessor(await signer.publicFile());
      }
      const upToBoundary = LIMITS.uploadEpochs - DEFAULTS.umbrellaEpochs + umbrellaRoom(signer.index);
      const batch = await planner.take(Math.min(upToBoundary, signer.room), UPLOAD_BYTES);
      const plan = batch.plan.length > 0 ? batch.plan : planOf([{ ...EMPTY_SHAPE, ...start.layout }]);
      const data = await file.read(batch.offset, batch.length);
      const cursor = {
        ...start,
        offset: planner.offset,
        fingerprint: await fingerprintOf(file, planner.offset),
      };
      const cursors = advanced(this.#key.progress.cursors, previous, cursor);
      await this.#send(await signUpload(this.#engine, signer, data, plan, context), cursors);
      previous = cursor;
      onProgress(planner.offset);
    }
    await this.#acknowledged;
    if (this.#key.undelivered.length > 0) await this.#key.commit(this.#key.progress);
    return planner.offset;
  }

  /** Ships what the file has gained since the last time. */
  async ship(
    givenPath: string,
    asked?: Layout,
    onProgress?: (bytesDone: number, bytesTotal: number) => void,
  ): Promise<ShipResult> {
    const key = this.#key;
    return withInput(key, givenPath, async (file) => {
      const path = await realpath(givenPath);
      await refuseSecrets(path, file);
      const { source, firstPath, cursor, replaced } = await resumeOf(key.progress.cursors, path, file);
      const start = {
        source,
        firstPath,
        path,
        offset: cursor?.offset ?? 0,
        layout: agreedLayout(givenPath, cursor?.layout, asked),
      };
      const before = key.signer.state.next.entry;
      const reached = await this.#shipFrom(file, start, cursor, (offset) => onProgress?.(offset, file.size));
      return {
        source,
        entries: key.signer.state.next.entry - before,
        replaced,
        leftOver: file.size - reached,
      };
    });
  }
}
