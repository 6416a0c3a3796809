import { FRAMINGS, HASH_BYTES, type Kernel, PLAN_WORDS, SEED_BYTES } from '@coldseal/format';

export type Buffer = Uint8Array | Uint32Array;

/** Reaches `cs_call` (see c/call.h). A negative result is an error. */
export type Call = (operation: number, outputs: Buffer[], inputs: Buffer[]) => number;

/** Fastest first, in the order of c/dispatch.c. */
export const BACKENDS = ['sha-ni', 'simd', 'portable'] as const;
export type Backend = (typeof BACKENDS)[number];

/** In the order of c/operations.c. */
const OPERATIONS = [
  'probe',
  'splitEpochs',
  'digestEpochs',
  'anchorEpochs',
  'findAnchors',
  'chain',
  'sumScalars',
  'expandSeeds',
  'hashEach',
  'countLines',
] as const;
type Operation = (typeof OPERATIONS)[number];

const MAX_SPLIT_EPOCHS = 4096;
const MAX_HITS = 4096;

function codeOf(backend: Backend, operation: Operation): number {
  return (BACKENDS.indexOf(backend) << 8) | OPERATIONS.indexOf(operation);
}

/** The back ends that can run here, fastest first. */
export function backendsOf(call: Call): Backend[] {
  return BACKENDS.filter((backend) => call(codeOf(backend, 'probe'), [], []) === 0);
}

export function bindKernel(host: 'native' | 'wasm', call: Call, backend = backendsOf(call)[0]): Kernel {
  function run(operation: Operation, outputs: Buffer[], inputs: Buffer[]): number {
    const result = call(codeOf(backend, operation), outputs, inputs);
    if (result < 0) throw new RangeError(`The ${backend} kernel refused the arguments of ${operation}.`);
    return result;
  }

  function fill<Output extends Buffer>(operation: Operation, output: Output, ...inputs: Buffer[]): Output {
    run(operation, [output], inputs);
    return output;
  }

  return {
    backend: `${host} ${backend}`,
    splitEpochs(data, { framing, recordSize }, epochEntries, last) {
      const plan = new Uint32Array(
        Math.min(MAX_SPLIT_EPOCHS, Math.ceil(data.length / epochEntries) + 1) * PLAN_WORDS,
      );
      const settings = Uint32Array.of(epochEntries, FRAMINGS.indexOf(framing), recordSize, Number(last));
      return plan.slice(0, run('splitEpochs', [plan], [data, settings]) * PLAN_WORDS);
    },
    digestEpochs(data, plan, seeds) {
      const framed = new Uint8Array(plan.length / PLAN_WORDS);
      const digests = new Uint8Array(framed.length * HASH_BYTES);
      run('digestEpochs', [digests, framed], [data, plan, seeds]);
      return { digests, framed };
    },
    anchorEpochs: (data, plan) => fill('anchorEpochs', new Uint32Array(plan.length / PLAN_WORDS), data, plan),
    findAnchors(data, window, sortedAnchors) {
      const hits = new Uint32Array(2 * MAX_HITS);
      const scanned = new Uint32Array(1);
      const count = run('findAnchors', [hits, scanned], [data, sortedAnchors, Uint32Array.of(window)]);
      return { hits: hits.subarray(0, 2 * count), scanned: scanned[0] };
    },
    chain: (keyId, before, headers, headerEnds, digests) =>
      fill('chain', new Uint8Array(digests.length), keyId, before, headers, headerEnds, digests),
    sumScalars: (values) => fill('sumScalars', new Uint8Array(HASH_BYTES), values),
    expandSeeds: (node, height, position, count) =>
      fill('expandSeeds', new Uint8Array(count * SEED_BYTES), node, Uint32Array.of(height, position)),
    hashEach: (messages, size) =>
      fill('hashEach', new Uint8Array((messages.length / size) * HASH_BYTES), messages),
    countLines: (data) => run('countLines', [], [data]),
  };
}
