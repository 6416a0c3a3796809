import {
  type ByteSource,
  concat,
  DEFAULTS,
  type DigestResult,
  EMPTY_SHAPE,
  type Engine,
  encodeProofEnd,
  encodeProofOpening,
  encodeSuccession,
  encodeUmbrellaRecord,
  fitName,
  foldRun,
  type Layout,
  LINES,
  MARK,
  PLAN_WORDS,
  type Precision,
  planOf,
  toHex,
  umbrellaRoom,
} from '@coldseal/format';
import { LogSigner } from './log-signer.js';
import { type Batch, Planner } from './planner.js';

export interface Sealing {
  engine: Engine;
  signer: LogSigner;
  data: ByteSource;
  /** Where to go on from, when the proof already has the file's start. */
  resumeAt?: number;
  name: string;
  layout: Layout;
  precision: Precision;
}

/** Proof records that are signed. The signer's state stands at their end until the next is asked for. */
export interface SealedPiece {
  records: Uint8Array;
  /** How far into the data they reach. */
  offset: number;
  /** The piece ends the file, or changes the key. */
  last: boolean;
  handedOver: boolean;
}

const MAX_REQUESTS = 64;

/** Hashes ahead on all threads, and signs in order. */
export async function* sealPieces({
  engine,
  signer,
  data,
  resumeAt,
  name,
  layout,
  precision,
}: Sealing): AsyncGenerator<SealedPiece> {
  const planner = new Planner(engine, data, resumeAt ?? 0, layout);
  const requests: (Batch & { hashed: Promise<DigestResult> })[] = [];
  let epochsAhead = 0;
  let planned = false;
  let startMark = resumeAt === undefined ? MARK.fileStart : 0;

  async function requestMore(): Promise<void> {
    const wanting = (): boolean =>
      requests.length === 0 ||
      (planner.offset - requests[0].offset < engine.appetite && requests.length < MAX_REQUESTS);
    while (!planned && epochsAhead < signer.room && wanting()) {
      const batch = await planner.take(
        Math.min(umbrellaRoom(signer.index + epochsAhead), signer.room - epochsAhead),
      );
      // With nothing to seal, an empty epoch carries the marks.
      if (batch.plan.length === 0) batch.plan = planOf([{ ...EMPTY_SHAPE, ...layout }]);
      const count = batch.plan.length / PLAN_WORDS;
      const seeds = signer.nextSeeds(epochsAhead, count);
      const hashed = engine.digest({
        source: data,
        offset: batch.offset,
        plan: batch.plan,
        seeds,
        withAnchors: true,
      });
      // A failure is seen when its turn comes.
      hashed.catch(() => {});
      requests.push({ ...batch, hashed });
      epochsAhead += count;
      planned = batch.last;
    }
  }

  try {
    for (; !planned || requests.length > 0; startMark = 0) {
      await requestMore();
      const request = requests.shift();
      const context = { source: name, clock: Date.now() };
      if (!request) {
        const { succession } = await signer.handOver(MARK.file | startMark, context);
        const inRange = encodeUmbrellaRecord({ type: 'umbrella', umbrella: succession.handover }, precision);
        yield {
          records: concat([inRange, encodeSuccession(succession)]),
          offset: planner.offset,
          last: false,
          handedOver: true,
        };
        continue;
      }
      const table = await signer.table();
      const marks = { each: MARK.file, first: startMark, last: request.last ? MARK.fileEnd : 0 };
      const run = signer.sign(request.plan, await request.hashed, marks, context);
      epochsAhead -= run.epochs.length;
      const records = encodeUmbrellaRecord(
        { type: 'umbrella', umbrella: await foldRun(engine.kernel, table, run) },
        precision,
      );
      yield { records, offset: request.offset + request.length, last: request.last, handedOver: false };
    }
  } finally {
    await Promise.allSettled(requests.map(({ hashed }) => hashed));
  }
}

export interface FreshSeal {
  engine: Engine;
  data: ByteSource;
  name: string;
  layout?: Layout;
  precision?: Precision;
  /** Of the first key. By default, enough for lines of 64 bytes. */
  capacity?: number;
  onProgress?(bytesDone: number, bytesTotal: number): void;
}

/** Seals with a key that is made for this one use and then erased, so there is no state to store. */
export async function sealWithFreshKey(
  options: FreshSeal,
): Promise<{ keyId: string; proof: Uint8Array; entries: number }> {
  const { engine, data, layout = LINES, precision = DEFAULTS.precision } = options;
  const likelyEpochs = Math.ceil(data.size / (64 * DEFAULTS.epochEntries));
  const signer = await LogSigner.create(
    engine,
    options.capacity ?? Math.min(64 + likelyEpochs, DEFAULTS.capacity),
  );
  try {
    const parts = [encodeProofOpening(precision, signer.state.lineage)];
    let dataLength = 0;
    for await (const piece of sealPieces({
      engine,
      signer,
      data,
      name: fitName(options.name),
      layout,
      precision,
    })) {
      parts.push(piece.records);
      dataLength = piece.offset;
      options.onProgress?.(dataLength, data.size);
    }
    const { lineage, next } = signer.state;
    parts.push(encodeProofEnd({ ...next, dataLength }));
    return { keyId: toHex(lineage.firstKey.id), proof: concat(parts), entries: next.entry };
  } finally {
    await signer.close();
  }
}
