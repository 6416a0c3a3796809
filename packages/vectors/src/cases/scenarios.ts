import assert from 'node:assert/strict';
import { type Bytes, concat, filler, toHex, utf8 } from '../bytes.js';
import { encodeProof } from '../encode.js';
import { type Header, MARK } from '../epoch.js';
import type { Scenario } from '../files.js';
import { balancingPoint, fromLittleEndian, ORDER, sumScalars, toLittleEndian } from '../group.js';
import type { ReferenceKey } from '../key.js';
import { endOf, type Proof, type ProofRecord, proofOf, successorOf, umbrellaOf } from '../proof.js';
import {
  type EpochInput,
  logStart,
  type Position,
  positionAfter,
  type SignedEpoch,
  signEpochs,
} from '../signer.js';
import { referenceVerdict, type Verdict } from '../verifier.js';
import { CLOCK, handOverTo, namedKey, textEpoch } from './fixtures.js';

/** A record and the data that goes with it. */
interface Part {
  record: ProofRecord;
  data: Bytes;
}

interface Changes extends Partial<Proof> {
  trusted?: ReferenceKey;
  editText?: (text: string) => string;
  editProof?: (bytes: Bytes) => Bytes;
}

const { sealed: SEALED, start: START, end: END } = MARK;
const PAGES = [
  ['90\n', '10\n'],
  ['alpha\n', 'beta\n'],
  ['gamma\n', 'delta\n'],
  ['one\n'],
  ['two\n', 'three\n'],
  ['last\n'],
];

function part(key: ReferenceKey, epochs: SignedEpoch[], isLink = (_: Header) => false): Part {
  const data = concat(epochs.filter(({ header }) => !isLink(header)).map((epoch) => epoch.data));
  return { record: umbrellaOf(key, epochs, isLink), data };
}

function successorPart(key: ReferenceKey, handOver: SignedEpoch, successor: ReferenceKey): Part {
  return { record: successorOf(key, handOver, successor.descriptor), data: new Uint8Array() };
}

function doctored({ record, data }: Part, changes: Partial<ProofRecord>): Part {
  return { record: Object.assign({ ...record }, changes), data };
}

/** The clock steps both ways, since order must never depend on it. */
function shippedInputs(pages: string[][]): EpochInput[] {
  return pages.map((entries, at) => textEpoch(entries, { clock: CLOCK + (at % 3) * 250 }));
}

function sealedInputs(pages: string[][]): EpochInput[] {
  return shippedInputs(pages).map((input, at) => ({
    ...input,
    marks: SEALED | (at === 0 ? START : 0) | (at === pages.length - 1 ? END : 0),
  }));
}

/** Makes scenarios whose proofs have `firstKey` in their head. */
function scenariosOf(firstKey: ReferenceKey) {
  return (name: string, verdict: Verdict, why: string, parts: Part[], changes: Changes = {}): Scenario => {
    const { trusted = firstKey, editText, editProof = (bytes) => bytes, ...proofChanges } = changes;
    const records = parts.map(({ record }) => record);
    const proof = editProof(encodeProof(proofOf(firstKey, records, { device: 'gateway', ...proofChanges })));
    const original = concat(parts.map(({ data }) => data));
    const data = editText ? utf8(editText(new TextDecoder().decode(original))) : original;
    const keyId = toHex(trusted.id);
    assert.equal(referenceVerdict(keyId, proof, data), verdict, name);
    return { name, why, verdict, keyId, proof, data };
  };
}

function inPairs(key: ReferenceKey, epochs: SignedEpoch[]): Part[] {
  return [0, 2, 4].map((at) => part(key, epochs.slice(at, at + 2)));
}

function sealedFiles(key: ReferenceKey): Scenario[] {
  const scenario = scenariosOf(key);
  const signed = (inputs: EpochInput[]) => [part(key, signEpochs(key, inputs))];
  const epochs = signEpochs(key, sealedInputs(PAGES));
  const whole = [part(key, epochs)];
  const [front, middle, back] = inPairs(key, epochs);
  const wrongAnchors = whole[0].record.epochs.map((epoch) => ({ ...epoch, anchor: 1 }));
  const extension = [textEpoch(['rk\n'], { marks: SEALED }), textEpoch(['tail'], { marks: SEALED | END })];
  const records = ['abcd', 'e\n\0h'];
  const marks = SEALED | START | END;
  const replace = (from: string, to: string): Changes => ({ editText: (text) => text.replace(from, to) });
  return [
    scenario('sealed', 'intact', 'One umbrella at epoch precision.', whole),
    scenario('sealed-umbrella-precision', 'intact', 'No digests are stored.', whole, {
      precision: 'umbrella',
    }),
    scenario('several-umbrellas', 'intact', 'Each starts where the last ends.', [front, middle, back]),
    scenario('empty-file', 'intact', 'One empty epoch has both marks.', signed(sealedInputs([[]]))),
    scenario(
      'fixed-records',
      'intact',
      'Fixed framing.',
      signed([textEpoch(records, { marks, framing: 'fixed', recordSize: 4 })]),
    ),
    scenario(
      'prefixed-records',
      'intact',
      'Prefixed framing.',
      signed([textEpoch(['', ...records], { marks, framing: 'prefixed' })]),
    ),
    scenario(
      'extended-file',
      'intact',
      'An end mark and an open entry may lie in the middle.',
      signed([...sealedInputs([['a\n'], ['b\n', 'wo']]), ...extension]),
    ),
    scenario('wrong-anchors', 'intact', 'Anchors are only hints.', [
      doctored(whole[0], { epochs: wrongAnchors }),
    ]),
    scenario('changed-entry', 'tampered', 'Rule 3.', whole, replace('beta', 'bets')),
    scenario('changed-entry-umbrella-precision', 'tampered', 'Rule 3.', [front, middle, back], {
      ...replace('gamma', 'gamme'),
      precision: 'umbrella',
    }),
    scenario('removed-entry', 'tampered', 'Rule 3.', whole, replace('beta\n', '')),
    scenario(
      'inserted-entry',
      'tampered',
      'Rule 3: the surplus is no mere tail.',
      whole,
      replace('beta\n', 'beta\nnew\n'),
    ),
    scenario(
      'truncated-data',
      'tampered',
      'Rule 4: the last epoch is missing.',
      whole,
      replace('last\n', ''),
    ),
    scenario(
      'unsealed-tail',
      'incomplete',
      'Rule 4: the file grew after sealing.',
      whole,
      replace('last\n', 'last\nmore\n'),
    ),
    scenario('gap-in-sealed', 'tampered', 'Rule 5: a sealed file has no gaps.', [front, back]),
    scenario('missing-start-mark', 'tampered', 'Rule 8: the front was cut off.', [middle, back]),
    scenario('missing-end-mark', 'tampered', 'Rule 8: the back was cut off.', [front, middle]),
    scenario(
      'second-start-mark',
      'tampered',
      'Rule 8: two files pose as one.',
      signed([...sealedInputs([['a\n']]), ...sealedInputs([['b\n']])]),
    ),
    scenario(
      'shipped-epoch-in-sealed',
      'tampered',
      'Rule 8: all epochs are sealed, or none.',
      signed(sealedInputs(PAGES).with(2, textEpoch(['x\n']))),
    ),
    scenario('link-in-sealed', 'tampered', 'Rule 8: not even at an edge.', [
      part(key, epochs, ({ epoch }) => epoch === 5),
    ]),
    scenario('another-key', 'cannot-check', 'Rule 1.', whole, { trusted: namedKey('stranger', 2) }),
    scenario('newer-version', 'cannot-check', 'Version 2 is unknown.', whole, { version: 2 }),
    scenario('head-only', 'cannot-check', 'The proof has no end.', [], {
      editProof: (bytes) => bytes.slice(0, -57),
    }),
    scenario('head-and-end-only', 'cannot-check', 'The proof has no epoch.', []),
    scenario('bad-checksum', 'cannot-check', 'A record is damaged.', whole, {
      editProof: (bytes) => bytes.with(200, bytes[200] ^ 1),
    }),
    scenario('bytes-after-end', 'cannot-check', 'Nothing follows the end.', whole, {
      editProof: (bytes) => concat([bytes, Uint8Array.of(0)]),
    }),
    scenario('end-disagrees', 'cannot-check', 'The end tells of a record that is gone.', [front, middle], {
      end: endOf([whole[0].record]),
    }),
  ];
}

function shippedRanges(key: ReferenceKey): Scenario[] {
  const scenario = scenariosOf(key);
  const epochs = signEpochs(key, shippedInputs(PAGES));
  const [front, middle, back] = inPairs(key, epochs);
  const fork = inPairs(key, signEpochs(key, shippedInputs(PAGES.with(1, ['other\n', 'past\n']))));
  const single = part(key, [epochs[2]]);
  const around = (invalid: Part) => [
    front,
    doctored(invalid, { type: 'invalid' }),
    part(key, epochs.slice(3)),
  ];
  const from = (start: Partial<Position>) =>
    part(key, signEpochs(key, shippedInputs([['x\n']]), { ...logStart(), ...start }));
  return [
    scenario('shipped-range', 'intact', 'Shipped epochs verify as any range.', [
      part(key, epochs.slice(1, 3)),
      part(key, epochs.slice(3, 5)),
    ]),
    scenario('gap-in-shipped', 'incomplete', 'Rule 5: epoch numbers are missing.', [front, back]),
    scenario('gap-and-changed-entry', 'tampered', 'A gap excuses nothing else.', [front, back], {
      editText: (text) => text.replace('two', 'owt'),
    }),
    scenario('tail-after-shipped', 'tampered', 'Rule 4: only a sealed file may grow.', [front], {
      editText: (text) => `${text}more\n`,
    }),
    scenario('reordered-umbrellas', 'tampered', 'Rule 5.', [front, back, middle]),
    scenario('repeated-umbrella', 'tampered', 'Rule 5.', [front, middle, middle, back]),
    scenario('fork', 'tampered', 'Rule 5: two signed histories are spliced.', [front, fork[1]]),
    scenario('entry-numbers-skip', 'tampered', 'Rule 5: only the entry number breaks.', [
      front,
      from({ ...positionAfter(epochs[1]), entry: 9 }),
    ]),
    scenario('wrong-first-chain', 'tampered', 'Rule 5: index 0 starts from zeros.', [
      from({ chain: filler('chain', 32) }),
    ]),
    scenario('wrong-first-entry', 'tampered', 'Rule 5: index 0 starts from entry 0.', [from({ entry: 7 })]),
    scenario(
      'invalid-record',
      'tampered',
      'Rule 7.',
      around(doctored(single, { signature: toLittleEndian(1n) })),
    ),
    scenario(
      'invalid-record-that-holds',
      'tampered',
      'Rule 7, though its signature is good.',
      around(single),
    ),
  ];
}

function scopedExports(key: ReferenceKey): Scenario[] {
  const scenario = scenariosOf(key);
  const sources = ['db.log', 'app.log', 'db.log', 'app.log', 'app.log', 'db.log'];
  const epochs = signEpochs(
    key,
    PAGES.map((entries, at) => textEpoch(entries, { source: sources[at] })),
  );
  const linking = (links: number[], from = 0, to = 6) => [
    part(key, epochs.slice(from, to), ({ epoch }) => links.includes(epoch)),
  ];
  const heartbeat = signEpochs(key, shippedInputs([['a\n'], [], ['b\n']]));
  const scope = 'app.log';
  return [
    scenario('scoped-export', 'intact', 'Another source is linked.', linking([2], 1, 5), { scope }),
    scenario('scoped-export-umbrella-precision', 'intact', 'Links keep their digests.', linking([0, 2, 5]), {
      scope,
      precision: 'umbrella',
    }),
    scenario('links-at-the-edges', 'intact', 'Outer links only shorten the range.', linking([0, 1, 5])),
    scenario('own-links-at-the-edges', 'intact', 'Even those of the scope.', linking([0, 1, 2, 4, 5]), {
      scope,
    }),
    scenario('empty-inner-link', 'intact', 'A link without entries hides nothing.', [
      part(key, heartbeat, ({ count }) => count === 0),
    ]),
    scenario('link-for-own-epoch', 'tampered', 'Rule 9: a removal.', linking([0, 2, 3, 5]), { scope }),
    scenario('inner-link-without-scope', 'tampered', 'Rule 9: the scope is empty.', linking([2])),
    scenario(
      'removal-under-another-scope',
      'tampered',
      'The scope was renamed to excuse a link, and is not the source of the data.',
      linking([0, 2, 3, 5]),
      { scope: 'other.log' },
    ),
    scenario(
      'only-links',
      'cannot-check',
      'Rule 4: there is nothing to check.',
      linking([0, 1, 2, 3, 4, 5]),
      { scope },
    ),
  ];
}

function handOvers(): Scenario[] {
  const [old, next, intruder] = [namedKey('old', 5), namedKey('next', 4, 3), namedKey('intruder', 4, 3)];
  const scenario = scenariosOf(old);
  const [early, late] = [shippedInputs(PAGES.slice(0, 2)), shippedInputs(PAGES.slice(2, 5))];
  const before = signEpochs(old, [...early, handOverTo(next), textEpoch(['too late\n'])]);
  const start = positionAfter(before[2]);
  const later = signEpochs(next, late, start);
  const change = successorPart(old, before[2], next);
  const onward = [change, part(next, later)];
  const across = (from: number) => [part(old, before.slice(from, 3)), ...onward];

  const file = sealedInputs(PAGES.slice(0, 4));
  const fileBefore = signEpochs(old, [...file.slice(0, 2), handOverTo(next, SEALED)]);
  const fileLater = signEpochs(next, file.slice(2), positionAfter(fileBefore[2]));

  const forged = signEpochs(old, [...early, handOverTo(intruder)])[2];
  const forgedChange = doctored(successorPart(old, forged, intruder), { signature: change.record.signature });
  return [
    scenario('starts-before-hand-over', 'intact', 'The range crosses keys.', across(1)),
    scenario('starts-at-hand-over', 'intact', 'The hand-over is the first epoch.', across(2)),
    scenario('starts-after-hand-over', 'intact', 'The successor record leads to the key.', onward),
    scenario('starts-inside-successor', 'intact', 'Epochs before the range are no gap.', [
      change,
      part(next, later.slice(1)),
    ]),
    scenario('ends-at-hand-over', 'intact', 'No successor record is needed yet.', [
      part(old, before.slice(0, 3)),
    ]),
    scenario('sealed-across-hand-over', 'intact', 'The hand-over is part of the file.', [
      part(old, fileBefore),
      successorPart(old, fileBefore[2], next),
      part(next, fileLater),
    ]),
    scenario('sealed-after-hand-over', 'intact', 'Rule 8 leaves successor records alone.', [
      change,
      part(next, signEpochs(next, sealedInputs([['a\n']]), start)),
    ]),
    scenario('trusting-successor', 'intact', 'Rule 1: that key is in force.', onward, { trusted: next }),
    scenario(
      'trusting-successor-too-early',
      'cannot-check',
      'Rule 1: it does not vouch for the key before it.',
      across(1),
      { trusted: next },
    ),
    scenario('hand-over-left-out', 'incomplete', 'Rule 5: a successor record fills no gap.', [
      part(old, before.slice(0, 2)),
      ...onward,
    ]),
    scenario('epoch-after-hand-over', 'tampered', 'Rule 6.', [part(old, before)]),
    scenario(
      'epoch-after-hand-over-record',
      'tampered',
      'Rule 6: only the successor record shows the hand-over.',
      [part(old, before.slice(3)), change],
    ),
    scenario('entries-at-last-index', 'tampered', 'Rule 6.', [
      part(old, signEpochs(old, shippedInputs(PAGES.slice(0, 5)))),
    ]),
    scenario('forged-hand-over', 'tampered', 'Rule 2: the old key named another.', [
      forgedChange,
      part(intruder, signEpochs(intruder, late, positionAfter(forged))),
    ]),
    scenario('descriptor-not-named', 'tampered', 'Rule 2: the hand-over is genuine.', [
      successorPart(old, before[2], intruder),
      part(intruder, signEpochs(intruder, late, start)),
    ]),
    scenario('successor-from-wrong-chain', 'tampered', 'Rule 5: index 0 starts from the hand-over.', [
      change,
      part(next, signEpochs(next, late, { ...start, chain: new Uint8Array(32) })),
    ]),
  ];
}

function forgeries(key: ReferenceKey): Scenario[] {
  const scenario = scenariosOf(key);
  const genuine = part(key, signEpochs(key, sealedInputs(PAGES)));
  // Of all that the signer works out, only `s` needs the secret, and each forgery replaces it.
  const recomputed = (pages: string[][]) => signEpochs(key, sealedInputs(pages));
  const withGenuineSum = (pages: string[][]) => [
    doctored(part(key, recomputed(pages)), { signature: genuine.record.signature }),
  ];

  const rewritten = recomputed(PAGES.with(1, ['omega\n', 'beta\n']));
  const chosen = 12_345n;
  const challenge = sumScalars(rewritten.map(({ chain }) => chain));
  const point = balancingPoint(key.table.points[0], challenge, key.descriptor.publicPoint, chosen);
  const chosenCommitment = doctored(part(key, rewritten), {
    signature: toLittleEndian(chosen),
    endCommitment: genuine.record.endCommitment.with(0, point),
  });
  const plusOrder = toLittleEndian(fromLittleEndian(genuine.record.signature) + ORDER);
  return [
    scenario('forged-commitment', 'tampered', 'The equation balances, but the point is not in the table.', [
      chosenCommitment,
    ]),
    scenario(
      'swapped-entries',
      'tampered',
      'Leaves are hashed in order.',
      withGenuineSum(PAGES.with(1, PAGES[1].toReversed())),
    ),
    scenario(
      'swapped-epochs',
      'tampered',
      'Epochs are chained.',
      withGenuineSum(PAGES.with(1, PAGES[2]).with(2, PAGES[1])),
    ),
    scenario(
      'same-sum',
      'tampered',
      '90, 10 does not verify as 50, 50.',
      withGenuineSum(PAGES.with(0, ['50\n', '50\n'])),
    ),
    scenario('non-canonical-signature', 'cannot-check', 's + q is no scalar, so the proof does not parse.', [
      doctored(genuine, { signature: plusOrder }),
    ]),
  ];
}

export function scenarios(): Scenario[] {
  const key = namedKey('scenarios', 8);
  return [
    ...sealedFiles(key),
    ...shippedRanges(key),
    ...scopedExports(key),
    ...handOvers(),
    ...forgeries(key),
  ];
}
