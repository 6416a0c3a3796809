import {
  ByteReader,
  ByteWriter,
  bytesSource,
  crc32,
  decodePreamble,
  encodePreamble,
  encodePublicFront,
  HASH_BYTES,
  type Layout,
  PREAMBLE_BYTES,
  type Precision,
  readPublicFront,
  utf8,
} from '@coldseal/format';
import type { SignerState } from '../log-signer.js';

/** How far a file has been shipped. */
export interface Cursor {
  source: string;
  /** Where the source was first read, and where this file last was, unless another has taken its place. */
  firstPath: string;
  path?: string;
  layout: Layout;
  offset: number;
  /** Tells whether the file at `path` is still the one that was read. */
  fingerprint: string;
}

/** A proof that is being written. */
export interface ProofDraft {
  proofPath: string;
  name: string;
  layout: Layout;
  precision: Precision;
  /** Where the undelivered records belong in the draft, and the data that they reach to. */
  offset: number;
  dataLength: number;
  ended: boolean;
}

export interface Progress {
  /** Set once the key is enrolled. */
  device?: string;
  cursors: Cursor[];
  /** Set if the undelivered bytes are proof records. Otherwise they are an upload. */
  draft?: ProofDraft;
}

export interface KeyContents extends SignerState {
  progress: Progress;
  undelivered: Uint8Array;
}

export function encodeKeyFile({ secret, next, lineage, progress, undelivered }: KeyContents): Uint8Array {
  const front = encodePublicFront(lineage);
  const json = utf8(JSON.stringify(progress));
  // Sized so that it never grows, which would leave a copy of the secret behind.
  const writer = new ByteWriter(256 + front.length + json.length + undelivered.length);
  writer.bytes(encodePreamble('secret key')).bytes(secret).u64(next.epoch).u64(next.entry).bytes(next.chain);
  writer.sized(front).sized(json).sized(undelivered);
  return writer.u32(crc32(writer.finish())).finish();
}

export async function decodeKeyFile(bytes: Uint8Array): Promise<KeyContents> {
  decodePreamble(bytes, 'secret key');
  const reader = new ByteReader(bytes.subarray(PREAMBLE_BYTES), 'secret key');
  const secret = reader.bytes(HASH_BYTES);
  const next = { epoch: reader.u64(), entry: reader.u64(), chain: reader.bytes(HASH_BYTES) };
  const [front, json, undelivered] = [reader.sized(), reader.sized(), reader.sized()];
  if (reader.u32() !== crc32(bytes.subarray(0, -4))) reader.fail('it fails its checksum');
  reader.end();
  const { lineage } = await readPublicFront(bytesSource(front));
  return { secret, next, lineage, progress: JSON.parse(new TextDecoder().decode(json)), undelivered };
}
