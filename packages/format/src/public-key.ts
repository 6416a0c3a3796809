import { concat, NO_BYTES } from './bytes.js';
import type { Kernel } from './kernel.js';
import { currentKey, encodeOpening, type Lineage, NO_LABELS, readHead, readSuccession } from './lineage.js';
import { encodeRecord, RECORD, RecordReader } from './records.js';
import type { ByteSource } from './source.js';
import { CommitmentTable } from './table.js';

/** A public key file up to its page roots. */
export function encodePublicFront(lineage: Lineage): Uint8Array {
  return concat([
    encodeOpening('public key', 'umbrella', lineage, NO_LABELS),
    encodeRecord(RECORD.table, NO_BYTES),
  ]);
}

export async function readPublicFront(
  source: ByteSource,
): Promise<{ lineage: Lineage; tableOffset: number }> {
  const { firstKey, offset } = await readHead(source, 'public key');
  const lineage: Lineage = { firstKey, successions: [] };
  const records = new RecordReader(source, 'public key', offset);
  for (;;) {
    const { type, body } = await records.next();
    if (type === RECORD.table) {
      body.end();
      return { lineage, tableOffset: records.offset };
    }
    if (type !== RECORD.successor) body.fail(`it has a record of unknown type ${type}`);
    lineage.successions.push(readSuccession(body, currentKey(lineage)));
  }
}

export interface PublicKey {
  /** As the file states it. Only the verifier checks hand-overs. */
  lineage: Lineage;
  table: CommitmentTable;
}

export async function openPublicKey(kernel: Kernel, source: ByteSource, advice = ''): Promise<PublicKey> {
  const { lineage, tableOffset: offset } = await readPublicFront(source);
  return {
    lineage,
    table: await CommitmentTable.open(kernel, currentKey(lineage), { source, offset, advice }),
  };
}
