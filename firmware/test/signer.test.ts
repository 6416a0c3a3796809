import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { FRAMINGS, loadSigningCases, MARK, toHex } from '@coldseal/vectors';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { compileSanitized } from '../../e2e/support/c.js';
import { firmwareSources, includeFlags, warningFlags } from '../../packages/kernel/sources.js';
import { compiler, hasSanitizers } from '../../scripts/toolchains.js';

const cases = loadSigningCases();
const bytes = (data) => `${Buffer.from(data).length} ${Buffer.from(data).toString('hex')}`;
const key = (secret, id, capacity, firstEpoch) => `${bytes(secret)} ${bytes(id)} ${capacity} ${firstEpoch}`;
const init = ({ secret, keyId, capacity, firstEpoch, start }) =>
  `init ${key(secret, Buffer.from(keyId, 'hex'), capacity, firstEpoch)} ${start.epoch} ${start.entry} ${bytes(start.chain)}`;

describe.skipIf(!hasSanitizers())('the firmware, entry by entry', () => {
  let driver: ReturnType<typeof compileSanitized>;
  const run = (...commands) => driver.run(commands.join('\n')).split('\n').filter(Boolean);
  beforeAll(() => {
    const source = fileURLToPath(new URL('driver.c', import.meta.url));
    driver = compileSanitized(['-std=c99', '-pedantic', ...includeFlags, source, ...firmwareSources]);
  });
  afterAll(() => driver.remove());

  test.each(cases)('signs $name as the independent implementation does', (signing) => {
    const commands = signing.epochs.flatMap(
      ({ entries, framing, recordSize, clock, marks, source, successor }, i) => {
        const context = `${clock} ${marks & ~MARK.handOver} ${bytes(source)}`;
        if (successor)
          return [
            `handover ${key(new Uint8Array(32), successor, 2, signing.start.epoch + i + 1)} ${context}`,
          ];
        return [
          `open ${FRAMINGS.indexOf(framing)} ${recordSize}`,
          ...entries.map((entry) => `append ${bytes(entry)}`),
          `close ${context}`,
        ];
      },
    );
    expect(run(init(signing), ...commands)).toEqual(
      signing.epochs.map(({ header, disclosed, signature }) =>
        [header, disclosed, signature].map(toHex).join(''),
      ),
    );
  });

  const fresh = (capacity) =>
    init({ ...cases[0], capacity, firstEpoch: 0, start: { epoch: 0, entry: 0, chain: new Uint8Array(32) } });
  const close = `close 0 0 ${bytes('')}`;

  test('refuses entries that break the framing, and any after an open line', () => {
    const lines = ['open 0 0', ...['a\nb\n', '', 'half', 'more\n'].map((entry) => `append ${bytes(entry)}`)];
    expect(run(fresh(4), ...lines, 'open 1 4', `append ${bytes('abc')}`)).toEqual([
      'append -4',
      'append -4',
      'append -3',
      'append -4',
    ]);
  });

  test('never signs an epoch twice, or entries with the epoch kept for the hand-over', () => {
    expect(run(fresh(2), 'open 0 0', close, close, 'open 0 0').slice(1)).toEqual(['close -1', 'open -2']);
  });

  test('discloses no seed before its epoch is signed', () => {
    const printed = run(fresh(4), 'disclose 0', 'open 0 0', close, 'disclose 0', 'disclose 1');
    expect(printed).toEqual(['disclose -5', expect.stringMatching(/^[0-9a-f]+$/), 'disclose -5']);
  });

  test('needs nothing from the C library but its memory functions, so no heap', () => {
    const flags = ['-std=c99', '-pedantic', '-Os', '-fno-stack-protector', ...warningFlags, ...includeFlags];
    const assembly = firmwareSources.map((source) =>
      execFileSync(compiler, [...flags, '-S', '-o', '-', source], { encoding: 'utf8' }),
    );
    const called = [...assembly.join('\n').matchAll(/^\s+(?:callq?|bl)\s+_?(\w+)/gm)].map(([, name]) => name);
    const defined = (name) => assembly.some((text) => new RegExp(`^_?${name}[.\\w]*:`, 'm').test(text));
    expect(called).toContain('cs_sha256_update');
    expect(called.filter((name) => !defined(name) && !/^_*(mem(cpy|set|chr)|bzero)/.test(name))).toEqual([]);
  });
});
