import { basename, resolve } from 'node:path';
import { type FileSource, openIfPresent, using } from '@coldseal/engine/node';
import {
  type ByteSource,
  ColdsealError,
  chunksOf,
  counted,
  DEFAULTS,
  type Engine,
  encodeProofOpening,
  equalBytes,
  fitName,
  type Layout,
  LINES,
  openProof,
  PROOF_END_BYTES,
  type Precision,
  type Proof,
  type Report,
} from '@coldseal/format';
import { Planner } from '../planner.js';
import { type SealedPiece, sealPieces } from '../seal.js';
import { withInput } from './inputs.js';
import type { KeyFile } from './key-file.js';
import { agreedLayout } from './layout.js';
import { finishInterruptedSeal, writeProof } from './proof-draft.js';

export interface SealOptions {
  /** Both default to those of the file's proof, if it has one. */
  layout?: Layout;
  precision?: Precision;
  /** Verifies the file against the proof that it already has. */
  verify(data: ByteSource, proof: ByteSource): Promise<Report>;
  onProgress?(bytesDone: number, bytesTotal: number): void;
}

export interface SealResult {
  outcome: 'sealed' | 'extended' | 'unchanged';
  /** Entries signed by this call. */
  entries: number;
  /** Bytes at the end that are no whole entry, and stay unsealed. */
  leftOver: number;
}

function refuse(message: string): never {
  throw new ColdsealError('refused', message);
}

async function layoutOf(proof: Proof): Promise<Layout> {
  for await (const record of proof.records()) {
    const epoch =
      record.type === 'umbrella' ? record.umbrella.epochs.find(({ successor }) => !successor) : undefined;
    if (epoch) return { framing: epoch.framing, recordSize: epoch.recordSize };
  }
  return LINES;
}

/** The file's proof, once it is clear that the sealed part is intact. */
async function checkExisting(
  path: string,
  data: ByteSource,
  stored: ByteSource,
  options: SealOptions,
): Promise<Proof> {
  const report = await options.verify(data, stored);
  const anew = `To seal the file anew, first move ${path}.proof away.`;
  if (report.verdict === 'cannot-check')
    refuse(`${path}.proof exists, and this key cannot extend it. ${report.summary} ${anew}`);
  if (report.findings.some(({ kind }) => kind !== 'unsealed')) {
    refuse(
      `${path} no longer matches its proof: it was altered, or replaced by rotation. \`coldseal verify\` shows where. ${anew}`,
    );
  }
  const proof = await openProof(stored);
  if (options.precision && options.precision !== proof.precision) {
    refuse(`${path}.proof has the precision ${proof.precision}, which cannot change. ${anew}`);
  }
  return proof;
}

async function checkSealable(
  engine: Engine,
  path: string,
  data: ByteSource,
  from: number,
  layout: Layout,
): Promise<void> {
  const partial = layout.framing === 'fixed' ? (data.size - from) % layout.recordSize : 0;
  if (partial > 0) {
    refuse(
      `${path} is not a whole number of ${layout.recordSize}-byte records: ${counted(partial, 'byte')} would be left over.`,
    );
  }
  if (from < data.size && !(await new Planner(engine, data, from, layout).hasMore())) {
    refuse(`${path} has no whole entry of at most 16 MiB at byte ${from}.`);
  }
}

async function sealOpened(
  key: KeyFile,
  engine: Engine,
  path: string,
  data: FileSource,
  stored: ByteSource | undefined,
  options: SealOptions,
): Promise<SealResult> {
  const { signer } = key;
  const before = signer.state.next;
  const proof = stored && (await checkExisting(path, data, stored, options));
  const layout = agreedLayout(path, proof && (await layoutOf(proof)), options.layout);
  const resumeAt = proof?.end.dataLength;
  if (resumeAt === data.size) return { outcome: 'unchanged', entries: 0, leftOver: 0 };
  if (proof && !(proof.end.epoch === before.epoch && equalBytes(proof.end.chain, before.chain))) {
    refuse(
      `${path} has grown, but its proof cannot be extended: the key has signed something else since. Files that grow side by side need a key each, or \`coldseal ship\`.`,
    );
  }
  await checkSealable(engine, path, data, resumeAt ?? 0, layout);
  // Entries must be durable no later than a digest that covers them.
  await data.sync();

  const precision = proof?.precision ?? options.precision ?? DEFAULTS.precision;
  const target = { proofPath: resolve(`${path}.proof`), name: fitName(basename(path)), layout, precision };
  let reached = 0;
  async function* pieces(): AsyncGenerator<SealedPiece> {
    for await (const piece of sealPieces({ ...target, engine, signer, data, resumeAt })) {
      reached = piece.offset;
      options.onProgress?.(reached, data.size);
      yield piece;
    }
  }
  const opening = stored
    ? chunksOf(stored, 0, stored.size - PROOF_END_BYTES)
    : [encodeProofOpening(precision, signer.state.lineage)];
  // A proof lets its holder test guesses at entries, so it is as private as its log.
  await writeProof(key, target, data.mode | 0o600, opening, pieces());
  return {
    outcome: proof ? 'extended' : 'sealed',
    entries: signer.state.next.entry - before.entry,
    leftOver: data.size - reached,
  };
}

/** Writes FILE.proof, or extends it if the file has grown. The file itself is only read. */
export async function sealFile(
  key: KeyFile,
  engine: Engine,
  path: string,
  options: SealOptions,
): Promise<SealResult> {
  return withInput(key, path, async (data) => {
    if (key.progress.device) {
      refuse(
        `This key is enrolled as the device ${key.progress.device}. A key signs one log, so sealing with it would leave a gap in that device's archive. Use \`coldseal ship\`, or another key.`,
      );
    }
    await finishInterruptedSeal(key, engine);
    return using(openIfPresent(`${path}.proof`), (stored) =>
      sealOpened(key, engine, path, data, stored, options),
    );
  });
}
