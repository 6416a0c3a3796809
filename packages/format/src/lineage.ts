import { type ByteReader, ByteWriter, concat } from './bytes.js';
import { encodeDescriptor, type Key, readKey } from './key.js';
import { decodePreamble, encodePreamble, type FileKind, PREAMBLE_BYTES, type Precision } from './preamble.js';
import { encodeRecord, RECORD, RecordReader } from './records.js';
import type { ByteSource } from './source.js';
import { endOf, type Umbrella } from './umbrella.js';
import { readUmbrella, writeUmbrella } from './umbrella-codec.js';

/** A hand-over, alone in an umbrella of the old key, and the key that it names. */
export interface Succession {
  handover: Umbrella;
  key: Key;
}

/** A log's first key, and the hand-overs that lead from it to a later one. */
export interface Lineage {
  firstKey: Key;
  successions: Succession[];
}

export function currentKey({ firstKey, successions }: Lineage): Key {
  return successions.at(-1)?.key ?? firstKey;
}

/** Labels in a proof. They are not signed. */
export interface Labels {
  device: string;
  /** The one source that the data holds, or empty for all. */
  scope: string;
}

export const NO_LABELS: Labels = { device: '', scope: '' };

export function encodeSuccession({ handover, key }: Succession): Uint8Array {
  const body = writeUmbrella(new ByteWriter(), handover, 'umbrella').bytes(encodeDescriptor(key));
  return encodeRecord(RECORD.successor, body.finish());
}

export function readSuccession(body: ByteReader, oldKey: Key): Succession {
  const handover = readUmbrella(body, oldKey, 'umbrella');
  const [epoch, ...others] = handover.epochs;
  if (!epoch.successor || epoch.link || others.length > 0) body.fail('a successor has no hand-over');
  const key = readKey(body, endOf(handover).epoch);
  body.end();
  return { handover, key };
}

/** The opening that proofs and public keys share. */
export function encodeOpening(
  kind: FileKind,
  precision: Precision,
  lineage: Lineage,
  labels: Labels,
): Uint8Array {
  const head = new ByteWriter()
    .bytes(encodeDescriptor(lineage.firstKey))
    .name(labels.device)
    .name(labels.scope);
  return concat([
    encodePreamble(kind, precision),
    encodeRecord(RECORD.head, head.finish()),
    ...lineage.successions.map(encodeSuccession),
  ]);
}

export interface Head extends Labels {
  precision: Precision;
  firstKey: Key;
  /** Where the record after the head starts. */
  offset: number;
}

export async function readHead(source: ByteSource, kind: 'proof' | 'public key'): Promise<Head> {
  const precision = decodePreamble(
    await source.read(0, Math.min(source.size, PREAMBLE_BYTES)),
    kind,
  ) as Precision;
  const records = new RecordReader(source, kind, PREAMBLE_BYTES);
  const { type, body } = await records.next();
  if (type !== RECORD.head) body.fail('it does not start with its key');
  const head = { precision, firstKey: readKey(body, 0), device: body.name(), scope: body.name() };
  body.end();
  return { ...head, offset: records.offset };
}
