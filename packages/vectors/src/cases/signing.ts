import { sha256, toHex } from '../bytes.js';
import { encodePublicKey, encodeUpload } from '../encode.js';
import { MARK } from '../epoch.js';
import type { SigningCase } from '../files.js';
import { type SuccessorRecord, successorOf } from '../proof.js';
import { type EpochInput, logStart, positionAfter, signEpochs } from '../signer.js';
import { CLOCK, handOverTo, namedKey, textEpoch } from './fixtures.js';

interface Plan {
  name: string;
  capacity: number;
  inputs: EpochInput[];
}

/** One log, in which each key but the last signs its inputs and then hands over. */
function logOf(plans: Plan[]): SigningCase[] {
  let firstEpoch = 0;
  const keys = plans.map(({ name, capacity, inputs }) => {
    const key = namedKey(name, capacity, firstEpoch);
    firstEpoch += inputs.length + 1;
    return key;
  });
  const successors: SuccessorRecord[] = [];
  let start = logStart();
  return keys.map((key, at) => {
    const next = keys.at(at + 1);
    const inputs = next ? [...plans[at].inputs, handOverTo(next)] : plans[at].inputs;
    const signed = signEpochs(key, inputs, start);
    const result: SigningCase = {
      name: plans[at].name,
      predecessor: plans[at - 1]?.name ?? null,
      secret: key.secret,
      firstEpoch: key.firstEpoch,
      ...key.descriptor,
      keyId: toHex(key.id),
      publicFileSha256: sha256(encodePublicKey(key, keys[0].descriptor, successors)),
      uploadSha256: sha256(encodeUpload(key.id, signed)),
      start,
      epochs: signed.map(({ headerBytes, seed, digest, chain, disclosed, signature }, index) => ({
        ...inputs[index],
        header: headerBytes,
        seed,
        digest,
        chain,
        disclosed,
        signature,
      })),
    };
    const last = signed[signed.length - 1];
    if (next) successors.push(successorOf(key, last, next.descriptor));
    start = positionAfter(last);
    return result;
  });
}

function readings(length: number): EpochInput[] {
  return Array.from({ length }, (_, at) => textEpoch([`${at}\n`], { clock: CLOCK + 1000 * at }));
}

export function signingCases(): SigningCase[] {
  const varied = [
    textEpoch(['boot\n', 'ready\r\n', '\n'], { marks: MARK.restart, clock: 0, source: '' }),
    textEpoch([]),
    textEpoch(['abcd', 'ef\n\0', 'ijkl'], { framing: 'fixed', recordSize: 4, source: 'sensor' }),
    textEpoch([], { framing: 'fixed', recordSize: 4, source: 'sensor' }),
    textEpoch(['', 'a\nb', 'x'.repeat(103)], {
      framing: 'prefixed',
      source: 'température',
      clock: 2 ** 48 - 1,
    }),
    textEpoch(['first\n', 'second\n'], { marks: MARK.sealed | MARK.start, source: 'n'.repeat(255) }),
    textEpoch(['third\n', 'open'], { marks: MARK.sealed | MARK.end, source: 'n'.repeat(255) }),
  ];
  return [
    ...logOf([
      { name: 'capacity 2', capacity: 2, inputs: readings(1) },
      { name: 'capacity 5, handing over early', capacity: 5, inputs: readings(2) },
      { name: 'capacity 5, second successor', capacity: 5, inputs: readings(4) },
    ]),
    ...logOf([
      { name: 'capacity 16', capacity: 16, inputs: [...varied, ...readings(8)] },
      { name: 'capacity 5, after a full key', capacity: 5, inputs: readings(3) },
    ]),
    ...logOf([{ name: 'capacity 300', capacity: 300, inputs: readings(258) }]),
  ];
}
