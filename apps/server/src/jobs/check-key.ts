import { bytesSource, ColdsealError, openPublicKey, toHex } from '@coldseal/format';
import { successionHolds } from '@coldseal/verify';
import type { KeyRecord } from '../catalogue/catalogue.js';
import type { JobContext } from './context.js';

export interface CheckedKey extends KeyRecord {
  /** From the log's first key to this one. */
  lineage: string[];
}

/** Checks a public file's hand-overs and its whole table. */
export async function checkKey({ engine }: JobContext, publicFile: Uint8Array): Promise<CheckedKey> {
  const { lineage, table } = await openPublicKey(engine.kernel, bytesSource(publicFile));
  if (!lineage.successions.every((succession) => successionHolds(engine.kernel, succession))) {
    throw new ColdsealError(
      'malformed',
      'The public key has a hand-over that the key before it did not sign.',
    );
  }
  await table.checkWhole();
  const keys = [lineage.firstKey, ...lineage.successions.map(({ key }) => key)];
  const { id, firstEpoch, capacity } = table.key;
  return { keyId: toHex(id), firstEpoch, capacity, lineage: keys.map((key) => toHex(key.id)) };
}
