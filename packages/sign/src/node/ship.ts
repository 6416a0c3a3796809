import { realpath } from 'node:fs/promises';
import { openFile, using } from '@coldseal/engine/node';
import {
  type ByteSource,
  ColdsealError,
  DEFAULTS,
  decodeUpload,
  EMPTY_SHAPE,
  type Engine,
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
import { fingerprintOf, resumeOf } from './cursors.js';
import type { Cursor } from './key-codec.js';
import type { KeyFile } from './key-file.js';
import { agreedLayout } from './layout.js';
import { finishInterruptedSeal } from './proof-draft.js';
import { refuseIfBehind } from './rollback.js';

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

/** One more epoch of the largest size still fits an upload. */
const UPLOAD_BYTES = 15 * MIB;

/** The first epoch that the service has not acknowledged. */
export function firstUnacknowledged(key: KeyFile): number {
  const waiting = key.undelivered.length > 0 && !key.progress.draft;
  return waiting ? decodeUpload(key.undelivered).epochs[0].header.epoch : key.signer.state.next.epoch;
}

/** Signs files and uploads them. Each upload stays in the key file until it is acknowledged. */
export class Shipper {
  readonly #key: KeyFile;
  readonly #engine: Engine;
  readonly #uplink: Uplink;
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
    const { lineage, next } = key.signer.state;
    refuseIfBehind(next, { epoch: nextEpoch, chain }, 'the service');
    if (
      ![lineage.firstKey, ...lineage.successions.map((succession) => succession.key)].some(
        ({ id }) => toHex(id) === keyId,
      )
    ) {
      throw new ColdsealError('other-key', `The device ${uplink.device} is enrolled with another key.`);
    }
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

  async #send(upload: Uint8Array, cursor?: Cursor): Promise<void> {
    const others = this.#key.progress.cursors.filter(({ source }) => source !== cursor?.source);
    await this.#key.commit(
      { device: this.#uplink.device, cursors: cursor ? [...others, cursor] : others },
      upload,
    );
    await this.#deliver();
  }

  async #shipFrom(
    file: ByteSource,
    start: Omit<Cursor, 'fingerprint'>,
    isNew: boolean,
    onProgress: (offset: number) => void,
  ): Promise<number> {
    const { signer } = this.#key;
    const planner = new Planner(this.#engine, file, start.offset, start.layout);
    // A new file with no entry still gets an empty epoch, so that the service knows of it.
    for (let first = isNew; first || (await planner.hasMore()); first = false) {
      const context = { source: start.source, clock: Date.now() };
      if (signer.room === 0) {
        await this.#send(await signHandOverUpload(signer, context));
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
      await this.#send(await signUpload(this.#engine, signer, data, plan, context), cursor);
      onProgress(planner.offset);
    }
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
    return using(openFile(givenPath), async (file) => {
      await key.checkBeside(givenPath);
      const path = await realpath(givenPath);
      const { source, cursor, replaced } = await resumeOf(key.progress.cursors, path, file);
      const start = {
        source,
        path,
        offset: cursor?.offset ?? 0,
        layout: agreedLayout(givenPath, cursor?.layout, asked),
      };
      const before = key.signer.state.next.entry;
      const reached = await this.#shipFrom(file, start, !cursor, (offset) => onProgress?.(offset, file.size));
      return {
        source,
        entries: key.signer.state.next.entry - before,
        replaced,
        leftOver: file.size - reached,
      };
    });
  }
}
