import { toHex } from './bytes.js';
import { kernelCases } from './cases/kernel.js';
import { scenarios } from './cases/scenarios.js';
import { signingCases } from './cases/signing.js';
import type { VectorFile } from './files.js';

const MAKERS: Record<VectorFile, () => object[]> = {
  'epochs.json': kernelCases,
  'signing.json': signingCases,
  'scenarios.json': scenarios,
};

export const VECTOR_FILES = Object.keys(MAKERS) as VectorFile[];

/** The text that a committed file must have. */
export function renderVectors(file: VectorFile): string {
  const json = JSON.stringify(MAKERS[file](), (_, value) =>
    value instanceof Uint8Array ? toHex(value) : value,
  );
  // A line for each case and each epoch keeps the files small and their diffs readable.
  return `${json.replace(/\{"(name|framing|entries)":/g, '\n$&')}\n`;
}
