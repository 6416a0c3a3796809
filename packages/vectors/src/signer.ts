import type { Bytes } from './bytes.js';
import { chainOf, digestOf, encodeHeader, type Framing, type Header, joinEntries, shapeOf } from './epoch.js';
import { fromLittleEndian, modOrder, toLittleEndian } from './group.js';
import { type ReferenceKey, secretScalar } from './key.js';
import { disclosedPlace, rootSeedOf, seedNode } from './seeds.js';

export interface EpochInput {
  entries: Bytes[];
  framing: Framing;
  recordSize: number;
  marks: number;
  clock: number;
  source: string;
  successor?: Bytes;
}

export interface SignedEpoch {
  header: Header;
  headerBytes: Bytes;
  data: Bytes;
  seed: Bytes;
  digest: Bytes;
  chainBefore: Bytes;
  chain: Bytes;
  disclosed: Bytes;
  signature: Bytes;
}

/** Where the next epoch of a log starts. */
export interface Position {
  epoch: number;
  entry: number;
  chain: Bytes;
}

export const logStart = (): Position => ({ epoch: 0, entry: 0, chain: new Uint8Array(32) });

export function positionAfter({ header, chain }: Pick<SignedEpoch, 'header' | 'chain'>): Position {
  return { epoch: header.epoch + 1, entry: header.firstEntry + header.count, chain };
}

/** Enforces no rule, so that tests can have a genuine key sign what an honest device never would. */
export function signEpochs(key: ReferenceKey, inputs: EpochInput[], start = logStart()): SignedEpoch[] {
  let position = start;
  return inputs.map((input) => {
    const signed = signEpoch(key, input, position);
    position = positionAfter(signed);
    return signed;
  });
}

function signEpoch(key: ReferenceKey, input: EpochInput, position: Position): SignedEpoch {
  const { entries, framing, recordSize, marks, clock, source, successor } = input;
  const index = position.epoch - key.firstEpoch;
  const header: Header = {
    epoch: position.epoch,
    firstEntry: position.entry,
    ...shapeOf(framing, entries, recordSize),
    marks,
    clock,
    source,
    ...(successor && { successor }),
  };
  const rootSeed = rootSeedOf(key.secret);
  const seed = seedNode(rootSeed, key.depth, { height: 0, position: index });
  const digest = digestOf(seed, entries);
  const chain = chainOf(key.id, header, position.chain, digest);
  const s = secretScalar(key.secret, 1, index) - fromLittleEndian(chain) * secretScalar(key.secret, 0, 0);
  return {
    header,
    headerBytes: encodeHeader(header),
    data: joinEntries(framing, entries),
    seed,
    digest,
    chainBefore: position.chain,
    chain,
    disclosed: seedNode(rootSeed, key.depth, disclosedPlace(index)),
    signature: toLittleEndian(modOrder(s)),
  };
}
