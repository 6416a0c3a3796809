import { closeSync, openSync, rmSync, statSync, writeFileSync, writeSync } from 'node:fs';
import type { Workspace } from '../support/command.js';
import type { Input } from './inputs.js';
import { race, report, timeColdseal, timeProcess } from './measure.js';

const ROUNDS = 5;

export async function benchLargeFile(
  workspace: Workspace,
  input: Input,
  timesOpenssl: number,
): Promise<void> {
  const { name, bytes, entries, flags } = input;
  const key = `${name}-key`;
  const proof = workspace.path(`${name}.proof`);
  const epochs = Math.ceil(entries / 256) * (ROUNDS + 1) + 1;
  const keyId = await workspace.ok('keygen', '--out', key, '--epochs', String(epochs));
  const seal = (...more: string[]): ReturnType<typeof timeColdseal> => {
    rmSync(proof, { force: true });
    return timeColdseal(workspace, ['seal', '--key', `${key}.key`, ...flags, ...more, name]);
  };
  const verify = ['verify', '--trust', keyId, name];

  await seal('--precision', 'umbrella');
  const umbrellaProof = statSync(proof).size;
  const times = await race(ROUNDS, {
    openssl: () => timeProcess(workspace, 'openssl', ['dgst', '-sha256', name]),
    seal: () => seal(),
    verify: () => timeColdseal(workspace, verify),
  });
  report.figure('openssl dgst -sha256', bytes / times.openssl.seconds / 1e9, 'GB/s');
  report.figure('verify', bytes / times.verify.seconds / 1e9, 'GB/s');
  report.figure('verify', entries / times.verify.seconds / 1e6, 'M entries/s');
  report.atLeast(
    'verify against openssl',
    times.openssl.seconds / times.verify.seconds,
    'times',
    timesOpenssl,
  );
  report.atLeast('seal against verify', times.verify.seconds / times.seal.seconds, 'times', 0.5);
  report.atMost('verify, peak memory', times.verify.megabytes, 'MB', 300);
  report.atMost('seal, peak memory', times.seal.megabytes, 'MB', 300);
  report.atMost('proof at epoch precision', statSync(proof).size / entries, 'bytes/entry', 0.25);
  report.atMost('proof at umbrella precision', umbrellaProof / entries, 'bytes/entry', 0.05);
  const wasm = await timeColdseal(workspace, [...verify, '--backend', 'wasm']);
  report.figure('verify --backend wasm', entries / wasm.seconds / 1e6, 'M entries/s');

  const file = openSync(workspace.path(name), 'r+');
  for (let edit = 0; edit < 100; edit++) writeSync(file, 'edited', Math.floor(((edit + 0.5) * bytes) / 100));
  closeSync(file);
  const damaged = await timeColdseal(workspace, verify, 1);
  report.figure(
    'locating 100 edits, against a clean verify',
    damaged.seconds / times.verify.seconds,
    'times as long',
  );
}

export async function benchSmall(workspace: Workspace, sample: Buffer): Promise<void> {
  writeFileSync(workspace.path('small.log'), sample);
  const { keygen } = await race(ROUNDS, {
    keygen: (round) => timeColdseal(workspace, ['keygen', '--out', `small-${round}`]),
  });
  const { seal, verify } = await race(3 * ROUNDS, {
    seal() {
      rmSync(workspace.path('small.log.proof'), { force: true });
      return timeColdseal(workspace, ['seal', '--key', 'small-0.key', 'small.log']);
    },
    verify: () => timeColdseal(workspace, ['verify', '--trust', 'small-0.pub', 'small.log']),
  });
  report.atMost('keygen, 65,536 epochs', keygen.seconds, 's', 3);
  report.figure('seal', seal.seconds, 's');
  report.atMost('verify', verify.seconds, 's', 0.25);
}
