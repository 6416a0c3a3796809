import {
  chainsOf,
  equalBytes,
  indicesOf,
  type Kernel,
  type Key,
  lastChain,
  openCommitment,
  type Umbrella,
} from '@coldseal/format';
import { ristretto255 } from '@noble/curves/ed25519.js';

const { Point } = ristretto255;

/** `P_to - P_from = challenge*Y + signature*G`, for one umbrella or for the sum of a run of them. */
export interface Equation {
  key: Key;
  from: number;
  to: number;
  commitmentBefore: Uint8Array;
  commitmentAfter: Uint8Array;
  challenge: Uint8Array;
  signature: Uint8Array;
}

/** Undefined unless the chain, recomputed over `digests`, ends where the umbrella says. */
export function equationOf(kernel: Kernel, umbrella: Umbrella, digests: Uint8Array): Equation | undefined {
  const chains = chainsOf(kernel, umbrella, digests);
  if (!equalBytes(lastChain(chains), umbrella.chainAfter)) return undefined;
  const { key, commitmentBefore, commitmentAfter, signature } = umbrella;
  const [from, to] = indicesOf(umbrella);
  return {
    key,
    from,
    to,
    commitmentBefore,
    commitmentAfter,
    signature,
    challenge: kernel.sumScalars(chains),
  };
}

// A copy, because noble builds a table for `Point.BASE` on first use, which costs more than a few checks.
const GENERATOR = Point.BASE.add(Point.ZERO);

/** Variable time: every input is public. */
export function equationHolds(kernel: Kernel, equation: Equation): boolean {
  const { key } = equation;
  const before = openCommitment(kernel, key, equation.from, equation.commitmentBefore);
  const after = openCommitment(kernel, key, equation.to, equation.commitmentAfter);
  if (!before || !after) return false;
  try {
    const keyPart = Point.fromBytes(key.publicPoint).multiplyUnsafe(Point.Fn.fromBytes(equation.challenge));
    const signaturePart = GENERATOR.multiplyUnsafe(Point.Fn.fromBytes(equation.signature));
    return Point.fromBytes(before).add(keyPart).add(signaturePart).equals(Point.fromBytes(after));
  } catch {
    // A point or scalar that is not canonical.
    return false;
  }
}

export function umbrellaHolds(kernel: Kernel, umbrella: Umbrella, digests: Uint8Array): boolean {
  const equation = equationOf(kernel, umbrella, digests);
  return equation !== undefined && equationHolds(kernel, equation);
}
