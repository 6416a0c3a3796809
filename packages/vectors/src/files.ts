import { readFileSync } from 'node:fs';
import { type Bytes, fromHex } from './bytes.js';
import type { Shape } from './epoch.js';
import type { KeyInput } from './key.js';
import { dataFrom, type EntryRecipe } from './recipe.js';
import type { EpochInput, Position } from './signer.js';
import type { Verdict } from './verifier.js';

export interface KernelEpoch<Data = Bytes> extends Shape {
  data: Data;
  seed: Bytes;
  /** Null where the data does not fit the shape. */
  digest: Bytes | null;
  anchor: number;
}

export type StoredKernelEpoch = KernelEpoch<string | EntryRecipe>;

export interface KernelCase<Epoch = KernelEpoch> {
  name: string;
  epochs: Epoch[];
}

export interface SigningEpoch extends EpochInput {
  header: Bytes;
  seed: Bytes;
  digest: Bytes;
  chain: Bytes;
  disclosed: Bytes;
  signature: Bytes;
}

export interface SigningCase extends KeyInput {
  name: string;
  /** The name of the case whose last epoch hands over to this key. */
  predecessor: string | null;
  publicPoint: Bytes;
  tableRoot: Bytes;
  keyId: string;
  publicFileSha256: Bytes;
  /** Of one upload with all the epochs. */
  uploadSha256: Bytes;
  start: Position;
  epochs: SigningEpoch[];
}

export interface Scenario {
  name: string;
  why: string;
  verdict: Verdict;
  /** The id that the verifier trusts. */
  keyId: string;
  proof: Bytes;
  data: Bytes;
}

export type VectorFile = 'epochs.json' | 'signing.json' | 'scenarios.json';

export const vectorUrl = (file: VectorFile): URL => new URL(`../${file}`, import.meta.url);

/** Every other string in the files is hexadecimal bytes. */
const TEXT_FIELDS = ['name', 'why', 'verdict', 'keyId', 'predecessor', 'framing', 'source', 'salt'];

function load<Case>(file: VectorFile, textFields = TEXT_FIELDS): Case[] {
  return JSON.parse(readFileSync(vectorUrl(file), 'utf8'), (field, value) =>
    typeof value === 'string' && !textFields.includes(field) ? fromHex(value) : value,
  );
}

export function loadKernelCases(): KernelCase[] {
  return load<KernelCase<StoredKernelEpoch>>('epochs.json', [...TEXT_FIELDS, 'data']).map(
    ({ name, epochs }) => ({
      name,
      epochs: epochs.map((epoch) => ({
        ...epoch,
        data: dataFrom(epoch.data, epoch.framing, epoch.openLength > 0),
      })),
    }),
  );
}

export const loadSigningCases = (): SigningCase[] => load('signing.json');
export const loadScenarios = (): Scenario[] => load('scenarios.json');
