import { isDeepStrictEqual } from 'node:util';
import { using } from '@coldseal/engine/node';
import {
  ColdsealError,
  concat,
  dataLengthOf,
  encodeProofEnd,
  encodeProofOpening,
  encodeUmbrellaRecord,
  endOf,
  type Lineage,
  openProof,
  totalOf,
  type Umbrella,
  type UmbrellaRecord,
} from '@coldseal/format';
import type { NewSegment } from './catalogue/catalogue.js';
import { factsOf } from './segment-facts.js';
import { openRequired, proofPath } from './storage/layout.js';
import type { Storage } from './storage/storage.js';

/** The service keeps every epoch's digest, so that it can name damage closely and export any range. */
export const STORED_PRECISION = 'epoch';

export interface StoredProof {
  lineage: Lineage;
  umbrellas: Umbrella[];
}

export function encodeStoredProof(
  device: string,
  type: UmbrellaRecord['type'],
  { lineage, umbrellas }: StoredProof,
): Uint8Array {
  const dataLength = totalOf(umbrellas, ({ epochs }) => dataLengthOf(epochs));
  return concat([
    encodeProofOpening(STORED_PRECISION, lineage, { device, scope: '' }),
    ...umbrellas.map((umbrella) => encodeUmbrellaRecord({ type, umbrella }, STORED_PRECISION)),
    encodeProofEnd({ ...endOf(umbrellas[umbrellas.length - 1]), dataLength }),
  ]);
}

/** A segment's proof, if it is the one that the catalogue describes. Its signatures are not checked. */
export async function readStoredProof(
  storage: Storage,
  { path, facts }: Pick<NewSegment, 'path' | 'facts'>,
): Promise<StoredProof> {
  try {
    return await using(openRequired(storage, proofPath(path)), async (source) => {
      const proof = await openProof(source);
      const stored: StoredProof = { lineage: { firstKey: proof.firstKey, successions: [] }, umbrellas: [] };
      for await (const record of proof.records()) {
        if (record.type === 'successor') stored.lineage.successions.push(record.succession);
        else stored.umbrellas.push(record.umbrella);
      }
      if (proof.precision === STORED_PRECISION && isDeepStrictEqual(factsOf(stored.umbrellas), facts))
        return stored;
      throw new ColdsealError('malformed', 'It is not the proof that the catalogue describes.');
    });
  } catch (error) {
    if (!(error instanceof ColdsealError) || error.code === 'unreadable') throw error;
    throw new ColdsealError('unreadable', `${proofPath(path)} cannot be used. ${error.message}`);
  }
}
