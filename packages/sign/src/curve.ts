import { HASH_BYTES, itemsOf } from '@coldseal/format';

/** Multiplies the generator by each of the packed secret scalars, and wipes them. */
export type MultiplyBase = (logarithms: Uint8Array) => Promise<Uint8Array>;

/** In constant time. libsodium loads on first use, since most runs make no key. */
export const multiplyBase: MultiplyBase = async (logarithms) => {
  const { default: sodium } = await import('libsodium-wrappers-sumo');
  await sodium.ready;
  const points = new Uint8Array(logarithms.length);
  for (let i = 0; i * HASH_BYTES < points.length; i++) {
    points.set(
      sodium.crypto_scalarmult_ristretto255_base(itemsOf(logarithms, HASH_BYTES, i)),
      i * HASH_BYTES,
    );
  }
  logarithms.fill(0);
  return points;
};
