import {
  type ByteSource,
  ColdsealError,
  cannotCheck,
  type Engine,
  type EpochPlace,
  type Finding,
  type Mode,
  openProof,
  type Proof,
  type Report,
  toHex,
  type Umbrella,
  type UmbrellaOutline,
} from '@coldseal/format';
import { Acceptance, type Numbering } from './acceptance.js';
import { Alignment } from './align.js';
import { conclude } from './conclude.js';
import { explainDamage } from './damage.js';
import { equationOf, umbrellaHolds } from './equation.js';
import { FindingList, findingOf, RESTORE } from './findings.js';
import { Matcher } from './match.js';
import { NoticeList } from './notices.js';
import { SignatureChecker } from './signatures.js';
import { outlineOf, placesOf, type Span, type Where, whereOf, wholeOf } from './span.js';

export interface VerifyOptions {
  data: ByteSource;
  proof: ByteSource;
  /** The key id, from a source other than the archive. */
  trust: Uint8Array;
  engine: Engine;
  mode?: Mode;
  /** The data file's name, to notice that it was renamed. */
  name?: string;
  /** The numbers of the first entry and umbrella, when the archive is part of a larger one. */
  numbering?: Numbering;
  onProgress?(bytesDone: number, bytesTotal: number): void;
  /** Called in order, before the verdict is known. Only the findings say what is intact. */
  onUmbrella?(outline: UmbrellaOutline, places: () => EpochPlace[], umbrella: Umbrella): void;
}

function whereFound(span: Span): Where {
  const { offset, line } = span.placements[0];
  const length = placesEnd(span) - offset;
  return {
    ...whereOf(wholeOf(span)),
    line: span.umbrella.epochs[0].framing === 'lines' ? line : undefined,
    offset,
    length,
  };
}

function placesEnd({ placements }: Span): number {
  return Math.max(...placements.map(({ offset, length }) => offset + length));
}

async function invalidFinding(matcher: Matcher, span: Span, mode: Mode): Promise<Finding> {
  let recheck = '';
  if (mode === 'I' && span.placements.every(({ matched }) => matched)) {
    const { digests, framed } = await matcher.digest(wholeOf(span), span.placements[0].offset);
    const holds = !framed.includes(0) && umbrellaHolds(matcher.engine.kernel, span.umbrella, digests);
    recheck = holds
      ? ' Its own signature holds now, so it was set aside wrongly.'
      : ' Its own signature still fails.';
  }
  const what = `failed the signature check on arrival, and set aside.${recheck} Check the device and its route, and have it send the epoch again.`;
  return findingOf('invalid', { ...whereFound(span), umbrella: undefined }, what);
}

async function* spansOf(proof: Proof, acceptance: Acceptance): AsyncGenerator<Span> {
  for await (const record of proof.records()) {
    if (record.type === 'successor') acceptance.follow(record.succession);
    else yield acceptance.admit(record);
  }
}

async function check(options: VerifyOptions): Promise<Report> {
  const { data, trust, engine, mode = 'V', numbering = { entry: 1, umbrella: 0 } } = options;
  const proof = await openProof(options.proof);
  const findings = new FindingList();
  const notices = new NoticeList();
  const acceptance = new Acceptance(engine.kernel, proof, trust, numbering, findings, notices);
  const signatures = new SignatureChecker(engine.kernel, mode);
  const matcher = new Matcher(engine, data, proof.precision);

  function checkSignature(span: Span): void {
    const { umbrella } = span;
    // At `umbrella` precision only matching data gives an equation, and damage has its own finding.
    if (proof.precision === 'umbrella' && !span.placements[0].matched) return;
    // At `epoch` precision the signature proves the stored digests, which the data was compared with.
    const equation =
      proof.precision === 'epoch' ? equationOf(engine.kernel, umbrella, umbrella.digests) : span.equation;
    const where = whereFound(span);
    const fail = (): void =>
      findings.add(
        findingOf(
          'unproven',
          where,
          `the device's signature does not hold, so the proof was altered. ${RESTORE}`,
        ),
      );
    if (equation && span.keyProven) signatures.add(umbrella, equation, fail);
    else fail();
  }

  await new Alignment(matcher, spansOf(proof, acceptance), proof.end.dataLength, {
    async onSpan(span) {
      if (span.invalid) {
        findings.add(await invalidFinding(matcher, span, mode));
        return;
      }
      checkSignature(span);
      options.onUmbrella?.(outlineOf(span), () => placesOf(span), span.umbrella);
    },
    async onDamage(damage) {
      const { finding, line } = await explainDamage(matcher, damage, acceptance.sealedFile);
      findings.add(finding);
      return line;
    },
    onProgress: (done) => options.onProgress?.(done, proof.end.dataLength),
  }).run();
  signatures.finish();
  acceptance.finish();

  const sealedAs = acceptance.sealedFile ? acceptance.first?.source : undefined;
  if (options.name !== undefined && sealedAs !== undefined && sealedAs !== options.name) {
    notices.add({ kind: 'renamed', message: `The file was sealed under the name "${sealedAs}".` });
  }
  const { entries, range } = acceptance;
  return conclude({
    keyId: toHex(trust),
    entries,
    range,
    precision: proof.precision,
    findings: findings.all(),
    notices: notices.all(),
  });
}

/** Checks data against its proof. Bad or unreadable input gives `cannot-check`, never an exception. */
export async function verifyArchive(options: VerifyOptions): Promise<Report> {
  try {
    return await check(options);
  } catch (error) {
    if (error instanceof ColdsealError) return cannotCheck(toHex(options.trust), error);
    throw error;
  }
}
