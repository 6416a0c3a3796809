import {
  type ByteSource,
  ColdsealError,
  EMPTY_SHAPE,
  equalBytes,
  isKeyId,
  type Kernel,
  KIB,
  kindOf,
  NO_BYTES,
  parseKeyId,
  planOf,
  readHead,
  type Succession,
  seedsOf,
} from '@coldseal/format';
import { umbrellaHolds } from './equation.js';

/** The key id in a public key file, or in a text file that holds nothing else. */
export async function readTrust(source: ByteSource): Promise<Uint8Array> {
  const front = await source.read(0, Math.min(source.size, KIB));
  const kind = kindOf(front);
  // A proof names its own key, so trusting that would prove nothing.
  if (kind) return (await readHead(source, 'public key')).firstKey.id;
  const text = new TextDecoder().decode(front);
  if (source.size <= KIB && isKeyId(text)) return parseKeyId(text);
  throw new ColdsealError('wrong-format', 'The file to trust is neither a public key nor a key id.');
}

/** Whether the old key really signed this hand-over, and it names this successor. */
export function successionHolds(kernel: Kernel, { handover, key }: Succession): boolean {
  const { digests } = kernel.digestEpochs(NO_BYTES, planOf([EMPTY_SHAPE]), seedsOf(kernel, handover));
  return (
    equalBytes(handover.epochs[0].successor ?? NO_BYTES, key.id) && umbrellaHolds(kernel, handover, digests)
  );
}
