import { ByteReader, concat, equalBytes, utf8 } from './bytes.js';
import { ColdsealError } from './errors.js';

/** Each list is in the order of its codes, from 1. */
export const SCHEMES = ['poslo-c'] as const;
export const SUITES = ['sha256'] as const;
export const PRECISIONS = ['umbrella', 'epoch'] as const;
export type Precision = (typeof PRECISIONS)[number];

export const SCHEME_CODE = 1;
export const SUITE_CODE = 1;
export const PREAMBLE_BYTES = 12;
const VERSION = 1;

const MAGICS = {
  proof: utf8('CSEALPRF'),
  'public key': utf8('CSEALPUB'),
  upload: utf8('CSEALUPL'),
  'secret key': utf8('CSEALKEY'),
};
export type FileKind = keyof typeof MAGICS;

export function kindOf(bytes: Uint8Array): FileKind | undefined {
  return (Object.keys(MAGICS) as FileKind[]).find((kind) => equalBytes(MAGICS[kind], bytes.subarray(0, 8)));
}

export function encodePreamble(kind: FileKind, precision?: Precision): Uint8Array {
  const precisionCode = precision ? PRECISIONS.indexOf(precision) + 1 : 0;
  return concat([MAGICS[kind], Uint8Array.of(VERSION, SCHEME_CODE, SUITE_CODE, precisionCode)]);
}

/** Checks the front of a file, and gives its precision if its kind has one. */
export function decodePreamble(bytes: Uint8Array, kind: FileKind): Precision | undefined {
  if (bytes.length === 0) throw new ColdsealError('wrong-format', `The ${kind} is empty.`);
  const found = kindOf(bytes);
  if (found !== kind) {
    const instead = found ? `: it is a Coldseal ${found}` : '';
    throw new ColdsealError('wrong-format', `This is not a Coldseal ${kind}${instead}.`);
  }
  const [version, scheme, suite, precision] = new ByteReader(bytes.subarray(8), kind).view(4);
  const hasPrecision = kind === 'proof' || kind === 'public key';
  const unknown = [
    version !== VERSION && `format version ${version}`,
    scheme !== SCHEME_CODE && `scheme ${scheme}`,
    suite !== SUITE_CODE && `suite ${suite}`,
    (hasPrecision ? !PRECISIONS[precision - 1] : precision !== 0) && `precision ${precision}`,
  ].find(Boolean);
  if (unknown) {
    throw new ColdsealError(
      'newer-format',
      `The ${kind} uses ${unknown}, which this release does not know. Try a newer Coldseal.`,
    );
  }
  return PRECISIONS[precision - 1];
}
