import { ristretto255 } from '@noble/curves/ed25519.js';
import { type Bytes, fromHex, toHex } from './bytes.js';

export const Point: typeof ristretto255.Point = ristretto255.Point;
export const ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;

export const modOrder = (value: bigint): bigint => ((value % ORDER) + ORDER) % ORDER;
export const fromLittleEndian = (bytes: Uint8Array): bigint =>
  BigInt(`0x${toHex(Uint8Array.from(bytes).reverse())}`);
export const toLittleEndian = (value: bigint): Bytes =>
  fromHex(value.toString(16).padStart(64, '0')).reverse();

/** Sums signatures, or chain values as challenges. */
export function sumScalars(values: Uint8Array[]): bigint {
  return modOrder(values.reduce((total, value) => total + fromLittleEndian(value), 0n));
}

/** Variable time, which is harmless only because every secret here is a published test value. */
export const timesGenerator = (value: bigint): Bytes =>
  new Uint8Array(Point.BASE.multiplyUnsafe(value).toBytes());

/** `P_a + e*Y + s*G`: the `P_b` with which an umbrella's equation balances. */
export function balancingPoint(startPoint: Uint8Array, e: bigint, publicPoint: Uint8Array, s: bigint): Bytes {
  const span = Point.fromBytes(publicPoint).multiplyUnsafe(e).add(Point.BASE.multiplyUnsafe(s));
  return new Uint8Array(Point.fromBytes(startPoint).add(span).toBytes());
}
