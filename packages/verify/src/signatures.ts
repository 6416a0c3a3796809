import { concat, equalBytes, type Kernel, type Mode, type Umbrella } from '@coldseal/format';
import { type Equation, equationHolds } from './equation.js';

/** Bounds the memory that a run holds: about 8 MB for 268 million entries. */
const MAX_RUN = 4096;

interface Claim {
  equation: Equation;
  onFailure(): void;
}

/** Checks umbrellas' equations: each alone, or in mode V as one sum per unbroken run. */
export class SignatureChecker {
  readonly #kernel: Kernel;
  readonly #longestRun: number;
  #run: Claim[] = [];
  #runChain: Uint8Array | undefined;

  constructor(kernel: Kernel, mode: Mode) {
    this.#kernel = kernel;
    this.#longestRun = mode === 'V' ? MAX_RUN : 1;
  }

  /** `equation` comes from recomputing the chain through `umbrella`, so its `chainAfter` is a fact. */
  add(umbrella: Umbrella, equation: Equation, onFailure: () => void): void {
    const last = this.#run.at(-1)?.equation;
    // A sum is safe only where each challenge depends on all before it.
    const continues =
      last?.key === equation.key &&
      last.to === equation.from &&
      this.#runChain !== undefined &&
      equalBytes(this.#runChain, umbrella.chainBefore);
    if (!continues || this.#run.length === this.#longestRun) this.finish();
    this.#run.push({ equation, onFailure });
    this.#runChain = umbrella.chainAfter;
  }

  finish(): void {
    if (this.#run.length > 0) this.#check(this.#run);
    this.#run = [];
  }

  /** Halves a run that fails, down to the umbrellas at fault. */
  #check(run: Claim[]): void {
    const equations = run.map(({ equation }) => equation);
    const { to, commitmentAfter } = equations[equations.length - 1];
    const sum = (field: 'challenge' | 'signature'): Uint8Array =>
      this.#kernel.sumScalars(concat(equations.map((equation) => equation[field])));
    const whole = {
      ...equations[0],
      to,
      commitmentAfter,
      challenge: sum('challenge'),
      signature: sum('signature'),
    };
    if (equationHolds(this.#kernel, whole)) return;
    if (run.length === 1) {
      run[0].onFailure();
      return;
    }
    this.#check(run.slice(0, run.length >> 1));
    this.#check(run.slice(run.length >> 1));
  }
}
