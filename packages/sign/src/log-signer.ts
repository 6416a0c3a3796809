import {
  type ByteSource,
  ColdsealError,
  type CommitmentTable,
  currentKey,
  DEFAULTS,
  type DigestResult,
  EMPTY_SHAPE,
  encodePublicFront,
  foldRun,
  joinedSource,
  type Kernel,
  type Key,
  keyOf,
  type Lineage,
  MARK,
  NO_BYTES,
  ORIGIN,
  openPublicKey,
  type Plan,
  type Position,
  planOf,
  type Shape,
  type SignedRun,
  type StoredEpoch,
  type Succession,
  seedsFromCover,
  shapesOf,
} from '@coldseal/format';
import { type Context, WasmSigner } from '@coldseal/wasm';
import { derivePublic, generateKey, type KeyTools, type NewKey } from './keygen.js';

/** What must be stored before any signature made since the last store leaves. */
export interface SignerState {
  secret: Uint8Array;
  lineage: Lineage;
  next: Position;
}

/** Marks for every epoch of a run, and more for its first and its last. */
export interface Marks {
  each?: number;
  first?: number;
  last?: number;
}

export interface PublicFile {
  /** It can be 128 MiB, of which sealing reads little. */
  source: ByteSource & { close?(): Promise<void> };
  /** What to do if its table turns out to be damaged. */
  advice?: string;
}

/** Gives the current key's public file. `derive` makes it from the secret, which takes seconds. */
export type PublicFileLoader = (key: Key, derive: () => Promise<ByteSource>) => Promise<PublicFile>;

export function firstStateOf({ secret, descriptor }: NewKey): SignerState {
  return { secret, lineage: { firstKey: keyOf(descriptor, 0), successions: [] }, next: ORIGIN };
}

export function publicFileOf(lineage: Lineage, table: Uint8Array[]): ByteSource {
  return joinedSource([encodePublicFront(lineage), ...table]);
}

function storedEpoch(
  shape: Shape,
  at: Omit<Position, 'chain'>,
  marks: number,
  context: Context,
  anchor: number,
): StoredEpoch {
  return {
    epoch: at.epoch,
    firstEntry: at.entry,
    count: shape.count,
    marks,
    openLength: shape.openLength,
    framing: shape.framing,
    recordSize: shape.recordSize,
    source: context.source,
    clock: context.clock,
    byteLength: shape.byteLength,
    successor: undefined,
    link: false,
    anchor,
  };
}

/** Signs one log in memory, across hand-overs. Storing `state` in time is the caller's duty. */
export class LogSigner {
  readonly #tools: KeyTools;
  readonly #core: WasmSigner;
  readonly #loadPublicFile: PublicFileLoader;
  #publicFile: PublicFile | undefined;
  #table: CommitmentTable | undefined;
  #restarted = false;
  state: SignerState;

  private constructor(
    tools: KeyTools,
    core: WasmSigner,
    state: SignerState,
    loadPublicFile: PublicFileLoader,
  ) {
    this.#tools = tools;
    this.#core = core;
    this.#loadPublicFile = loadPublicFile;
    this.state = state;
    core.start(state.secret, this.key, state.next);
  }

  static async resume(
    tools: KeyTools,
    state: SignerState,
    loadPublicFile: PublicFileLoader,
  ): Promise<LogSigner> {
    return new LogSigner(tools, await WasmSigner.load(), state, loadPublicFile);
  }

  /** With a key that exists only in memory. */
  static async create(tools: KeyTools, capacity: number): Promise<LogSigner> {
    const made = await generateKey(tools, capacity);
    const state = firstStateOf(made);
    return LogSigner.resume(tools, state, async () => ({ source: publicFileOf(state.lineage, made.table) }));
  }

  get kernel(): Kernel {
    return this.#tools.kernel;
  }

  get key(): Key {
    return currentKey(this.state.lineage);
  }

  /** The next epoch's index in the current key. */
  get index(): number {
    return this.state.next.epoch - this.key.firstEpoch;
  }

  /** Epochs that can be signed before the hand-over. */
  get room(): number {
    return this.key.capacity - 1 - this.index;
  }

  async #loaded(): Promise<PublicFile> {
    const { secret, lineage } = this.state;
    this.#publicFile ??= await this.#loadPublicFile(this.key, async () =>
      publicFileOf(lineage, (await derivePublic(this.#tools, secret, this.key.capacity)).table),
    );
    return this.#publicFile;
  }

  /** The current key's. */
  async publicSource(): Promise<ByteSource> {
    return (await this.#loaded()).source;
  }

  async publicFile(): Promise<Uint8Array> {
    const source = await this.publicSource();
    return source.read(0, source.size);
  }

  async table(): Promise<CommitmentTable> {
    const { source, advice } = await this.#loaded();
    this.#table ??= (await openPublicKey(this.kernel, source, advice)).table;
    return this.#table;
  }

  /** Has the next epoch say that the signer was interrupted. */
  noteRestart(): void {
    this.#restarted = true;
  }

  #takeRestartMark(): number {
    const mark = this.#restarted ? MARK.restart : 0;
    this.#restarted = false;
    return mark;
  }

  /** The seeds for hashing `count` epochs, of which `skip` others are to be signed first. */
  nextSeeds(skip: number, count: number): Uint8Array {
    return this.#core.nextSeeds(skip, count);
  }

  sign(plan: Plan, { digests, framed, anchors }: DigestResult, marks: Marks, context: Context): SignedRun {
    if (framed.includes(0)) {
      throw new ColdsealError('unreadable', `${context.source} was rewritten while it was being signed.`);
    }
    const shapes = shapesOf(plan);
    const allMarks = new Uint8Array(shapes.length).fill(marks.each ?? 0);
    allMarks[0] |= (marks.first ?? 0) | this.#takeRestartMark();
    allMarks[shapes.length - 1] |= marks.last ?? 0;

    const { signatures, chain } = this.#core.sign(plan, allMarks, digests, context);
    const at = { ...this.state.next };
    const epochs = shapes.map((shape, i) => {
      const epoch = storedEpoch(shape, at, allMarks[i], context, anchors[i]);
      at.epoch++;
      at.entry += shape.count;
      return epoch;
    });
    const chainBefore = this.state.next.chain;
    this.state = { ...this.state, next: { ...at, chain } };
    return {
      epochs,
      digests,
      signatures,
      chainBefore,
      chainAfter: chain,
      disclosed: (index) => this.#core.disclose(index),
    };
  }

  /** Makes a successor, signs the hand-over, and forgets the old secret. */
  async handOver(givenMarks: number, context: Context): Promise<{ run: SignedRun; succession: Succession }> {
    const { secret, lineage, next } = this.state;
    const table = await this.table();
    // Growing keeps a tiny first key from filling proofs with hand-overs.
    const capacity = Math.max(this.key.capacity, Math.min(2 * this.key.capacity, DEFAULTS.capacity));
    const made = await generateKey(this.#tools, capacity);
    const key = keyOf(made.descriptor, next.epoch + 1);

    const marks = givenMarks | this.#takeRestartMark();
    const { signature, chain, disclosed } = this.#core.handOver(made.secret, key, marks, context);
    const seed = seedsFromCover(this.kernel, disclosed, this.index, this.index + 1);
    const run: SignedRun = {
      epochs: [{ ...storedEpoch(EMPTY_SHAPE, next, marks | MARK.handover, context, 0), successor: key.id }],
      digests: this.kernel.digestEpochs(NO_BYTES, planOf([EMPTY_SHAPE]), seed).digests,
      signatures: signature,
      chainBefore: next.chain,
      chainAfter: chain,
      disclosed: () => disclosed,
    };
    const succession = { handover: await foldRun(this.kernel, table, run), key };

    secret.fill(0);
    await this.#publicFile?.source.close?.();
    const longer = { ...lineage, successions: [...lineage.successions, succession] };
    this.state = {
      secret: made.secret,
      lineage: longer,
      next: { epoch: key.firstEpoch, entry: next.entry, chain },
    };
    this.#publicFile = { source: publicFileOf(longer, made.table) };
    this.#table = undefined;
    return { run, succession };
  }

  async close(): Promise<void> {
    this.state.secret.fill(0);
    this.#core.close();
    await this.#publicFile?.source.close?.();
  }
}
