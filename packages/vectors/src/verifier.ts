import { type Bytes, sameBytes, toHex } from './bytes.js';
import { decodeProof } from './decode.js';
import { chainOf, digestOf, hasMark, MARK, splitEntries } from './epoch.js';
import { balancingPoint, fromLittleEndian, sumScalars } from './group.js';
import { type Descriptor, keyIdOf, leadsToRoot } from './key.js';
import { endOf, type Proof, type ProofEpoch, type ProofRecord, rangeOf, type Umbrella } from './proof.js';
import { Malformed } from './reader.js';
import { seedFromCover } from './seeds.js';
import { logStart, type Position, positionAfter } from './signer.js';

export type Verdict = 'intact' | 'incomplete' | 'tampered' | 'cannot-check';

/** A key, where it starts, and the records that it signed. */
interface Tenure {
  descriptor: Descriptor;
  start: Position;
  records: ProofRecord[];
}

const IDENTITY = new Uint8Array(32);

function startOf({ epochs: [{ header }], chainBefore }: Umbrella): Position {
  return { epoch: header.epoch, entry: header.firstEntry, chain: chainBefore };
}

function after({ epochs, chainAfter }: Umbrella): Position {
  return positionAfter({ header: epochs[epochs.length - 1].header, chain: chainAfter });
}

function samePosition(left: Position, right: Position): boolean {
  return left.epoch === right.epoch && left.entry === right.entry && sameBytes(left.chain, right.chain);
}

function tenuresOf(proof: Proof): Tenure[] {
  const tenures: Tenure[] = [{ descriptor: proof.descriptor, start: logStart(), records: [] }];
  for (const record of proof.records) {
    tenures[tenures.length - 1].records.push(record);
    if (record.type === 'successor')
      tenures.push({ descriptor: record.descriptor, start: after(record), records: [] });
  }
  return tenures;
}

/** Rule 1. */
function isTrusted(keyIdHex: string, tenures: Tenure[]): boolean {
  const inForce = tenures.findIndex(({ records }) => rangeOf(records).length > 0);
  return tenures
    .slice(0, inForce + 1)
    .some(({ descriptor }) => toHex(keyIdOf(descriptor)) === keyIdHex.toLowerCase());
}

function holds(
  umbrella: Umbrella,
  { descriptor, start }: Tenure,
  take: (length: number) => Uint8Array,
): boolean {
  const { epochs, cover, startCommitment, endCommitment } = umbrella;
  const a = startOf(umbrella).epoch - start.epoch;
  const b = a + epochs.length;
  const chains: Bytes[] = [];
  let chain = umbrella.chainBefore;
  for (const [at, { header, link, digest: stored }] of epochs.entries()) {
    const entries = link ? [] : splitEntries(header, take(header.byteLength));
    if (!entries) return false;
    const digest = link ? stored : digestOf(seedFromCover(cover, a, b, a + at), entries);
    // A proof at umbrella precision stores no digest but a link's.
    if (stored.length > 0 && !sameBytes(digest, stored)) return false;
    chain = chainOf(keyIdOf(descriptor), header, chain, digest);
    chains.push(chain);
  }
  const s = fromLittleEndian(umbrella.signature);
  const endPoint = balancingPoint(
    startCommitment[0] ?? IDENTITY,
    sumScalars(chains),
    descriptor.publicPoint,
    s,
  );
  return (
    leadsToRoot(startCommitment, a, descriptor.tableRoot) &&
    leadsToRoot(endCommitment, b, descriptor.tableRoot) &&
    sameBytes(chain, umbrella.chainAfter) &&
    sameBytes(endPoint, endCommitment[0])
  );
}

/** Rules 2 and 3. */
function allHold(tenures: Tenure[], data: Uint8Array): boolean {
  let offset = 0;
  const take = (length: number) => {
    offset += length;
    return data.subarray(offset - length, offset);
  };
  const namesItsSuccessor = (record: ProofRecord) =>
    record.type !== 'successor' ||
    sameBytes(record.epochs[0].header.successor ?? new Uint8Array(), keyIdOf(record.descriptor));
  return tenures.every((tenure) =>
    tenure.records.every((record) => holds(record, tenure, take) && namesItsSuccessor(record)),
  );
}

/** Rule 6 and the second sentence of rule 5. The epoch of a `successor` record counts too. */
function staysInTenure({ descriptor, start, records }: Tenure): boolean {
  const headers = records.flatMap(({ epochs }) => epochs.map(({ header }) => header));
  const handOvers = headers.filter((header) => hasMark(header, MARK.handOver));
  const lastEpoch = start.epoch + descriptor.capacity - 1;
  return (
    records.map(startOf).every((position) => position.epoch > start.epoch || samePosition(position, start)) &&
    headers.every((header) => handOvers.every((handOver) => header.epoch <= handOver.epoch)) &&
    headers.every((header) => header.epoch < lastEpoch || hasMark(header, MARK.handOver))
  );
}

/** The first sentence of rule 5: how each umbrella meets the one before it. */
function jointsOf(records: ProofRecord[]): ('joined' | 'gap' | 'broken')[] {
  const umbrellas = records.filter((record) => record.type !== 'successor');
  return umbrellas.slice(1).map((umbrella, at) => {
    const [expected, found] = [after(umbrellas[at]), startOf(umbrella)];
    if (found.epoch > expected.epoch) return 'gap';
    return samePosition(expected, found) ? 'joined' : 'broken';
  });
}

/** Rule 8. */
function isWholeFile(range: ProofEpoch[]): boolean {
  return (
    range.every(
      ({ header, link }, at) =>
        hasMark(header, MARK.sealed) && !link && hasMark(header, MARK.start) === (at === 0),
    ) && hasMark(range[range.length - 1].header, MARK.end)
  );
}

/** Rule 9. The scope is unsigned, so it must be the data's own source or it could excuse any removal. */
function fitsScope(range: ProofEpoch[], scope: string): boolean {
  const first = range.findIndex(({ link }) => !link);
  const last = range.findLastIndex(({ link }) => !link);
  return range
    .slice(first, last + 1)
    .filter(({ header }) => header.count > 0)
    .every(({ header, link }) => (scope === '' ? !link : link === (header.source !== scope)));
}

/** Rule 10. */
function coversSomething(range: ProofEpoch[], scope: string): boolean {
  if (range.some(({ link, header }) => !link && header.count > 0)) return true;
  const inScope = range.filter(({ header }) => scope === '' || header.source === scope);
  return inScope.some(({ link }) => !link) && inScope.every(({ header }) => header.count === 0);
}

export function referenceVerdict(keyIdHex: string, proofBytes: Uint8Array, data: Uint8Array): Verdict {
  let proof: Proof;
  try {
    proof = decodeProof(proofBytes);
  } catch (error) {
    if (error instanceof Malformed) return 'cannot-check';
    throw error;
  }
  const tenures = tenuresOf(proof);
  const range = rangeOf(proof.records);
  if (!isTrusted(keyIdHex, tenures) || !coversSomething(range, proof.scope)) return 'cannot-check';

  const sealed = range.some(({ header }) => hasMark(header, MARK.sealed));
  const joints = jointsOf(proof.records);
  const hasGap = joints.includes('gap');
  const hasTail = data.length > endOf(proof.records).dataLength;
  const sound =
    allHold(tenures, data) &&
    tenures.every(staysInTenure) &&
    !joints.includes('broken') &&
    proof.records.every((record) => record.type !== 'invalid') &&
    fitsScope(range, proof.scope) &&
    (sealed ? isWholeFile(range) && !hasGap : !hasTail);
  if (!sound) return 'tampered';
  return hasGap || hasTail ? 'incomplete' : 'intact';
}
