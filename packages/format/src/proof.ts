import { ByteWriter, equalBytes, malformed } from './bytes.js';
import { ColdsealError } from './errors.js';
import { HASH_BYTES } from './limits.js';
import {
  encodeOpening,
  type Head,
  type Labels,
  type Lineage,
  NO_LABELS,
  readHead,
  readSuccession,
  type Succession,
} from './lineage.js';
import type { Precision } from './preamble.js';
import { encodeRecord, RECORD, RECORD_OVERHEAD, RecordReader } from './records.js';
import type { ByteSource } from './source.js';
import { dataLengthOf, endOf, type Umbrella } from './umbrella.js';
import { readUmbrella, writeUmbrella } from './umbrella-codec.js';

export const PROOF_END_BYTES = RECORD_OVERHEAD + 8 + HASH_BYTES + 8;

/** What the last record says of the whole. Only reading every record confirms it. */
export interface ProofEnd {
  epoch: number;
  chain: Uint8Array;
  dataLength: number;
}

export interface UmbrellaRecord {
  type: 'umbrella' | 'invalid';
  umbrella: Umbrella;
}

export type ProofRecord = UmbrellaRecord | { type: 'successor'; succession: Succession };

export interface Proof extends Head {
  end: ProofEnd;
  records(): AsyncGenerator<ProofRecord>;
}

export function encodeProofOpening(
  precision: Precision,
  lineage: Lineage,
  labels: Labels = NO_LABELS,
): Uint8Array {
  return encodeOpening('proof', precision, lineage, labels);
}

export function encodeUmbrellaRecord({ type, umbrella }: UmbrellaRecord, precision: Precision): Uint8Array {
  const body = writeUmbrella(new ByteWriter(2048 + 48 * umbrella.epochs.length), umbrella, precision);
  return encodeRecord(RECORD[type], body.finish());
}

export function encodeProofEnd({ epoch, chain, dataLength }: ProofEnd): Uint8Array {
  return encodeRecord(RECORD.end, new ByteWriter().u64(epoch).bytes(chain).u64(dataLength).finish());
}

async function readEnd(source: ByteSource, head: Head): Promise<ProofEnd> {
  const offset = source.size - PROOF_END_BYTES;
  try {
    const record = offset >= head.offset ? await new RecordReader(source, 'proof', offset).next() : undefined;
    if (record?.type === RECORD.end) {
      return {
        epoch: record.body.u64(),
        chain: record.body.bytes(HASH_BYTES),
        dataLength: record.body.u64(),
      };
    }
  } catch (error) {
    if (!(error instanceof ColdsealError && error.code === 'malformed')) throw error;
  }
  throw malformed('proof', 'it is cut short, or has extra bytes after its end');
}

async function* readRecords(source: ByteSource, head: Head, end: ProofEnd): AsyncGenerator<ProofRecord> {
  const records = new RecordReader(source, 'proof', head.offset, source.size - PROOF_END_BYTES);
  let key = head.firstKey;
  let last: Umbrella | undefined;
  let dataLength = 0;
  while (!records.done) {
    const { type, body } = await records.next();
    if (type === RECORD.successor) {
      const succession = readSuccession(body, key);
      key = succession.key;
      yield { type: 'successor', succession };
      continue;
    }
    if (type !== RECORD.umbrella && type !== RECORD.invalid)
      body.fail(`it has a stray record of type ${type}`);
    last = readUmbrella(body, key, head.precision);
    body.end();
    dataLength += dataLengthOf(last.epochs);
    yield { type: type === RECORD.invalid ? 'invalid' : 'umbrella', umbrella: last };
  }
  if (!last)
    throw new ColdsealError('nothing-to-check', 'The proof holds no signed epoch, so nothing was checked.');
  if (
    endOf(last).epoch !== end.epoch ||
    !equalBytes(last.chainAfter, end.chain) ||
    dataLength !== end.dataLength
  ) {
    throw malformed('proof', 'records were added or removed, since its last record disagrees with the rest');
  }
}

/** Reads only the two ends of a proof, so that one which is cut or foreign is refused at once. */
export async function openProof(source: ByteSource): Promise<Proof> {
  const head = await readHead(source, 'proof');
  const end = await readEnd(source, head);
  return { ...head, end, records: () => readRecords(source, head, end) };
}
