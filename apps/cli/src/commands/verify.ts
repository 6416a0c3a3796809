import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { type BackendChoice, openEngine, openFile, openIfPresent, using } from '@coldseal/engine/node';
import {
  ColdsealError,
  cannotCheck,
  type Engine,
  isKeyId,
  type Mode,
  parseKeyId,
  type Report,
  toHex,
} from '@coldseal/format';
import { note, progressOf } from '../output.js';
import { VerdictPrinter } from '../verdicts.js';

interface Options {
  trust: string;
  backend: BackendChoice;
  threads?: number;
  mode: Mode;
  json?: boolean;
}

async function trustOf(given: string): Promise<Uint8Array> {
  if (isKeyId(given)) return parseKeyId(given);
  if (!existsSync(given)) {
    throw new ColdsealError(
      'usage',
      `--trust takes a key id of 64 hexadecimal digits, or a .pub file. "${given}" is neither.`,
    );
  }
  const { readTrust } = await import('@coldseal/verify');
  return using(openFile(given), readTrust).catch((error) => {
    throw error instanceof ColdsealError
      ? new ColdsealError(error.code, `--trust ${given}: ${error.message}`)
      : error;
  });
}

function verifyFile(engine: Engine, trust: Uint8Array, file: string, mode: Mode): Promise<Report> {
  // The proof first: a seal that ends meanwhile then shows as a longer file, never as a shorter one.
  return using(openIfPresent(`${file}.proof`), (proof) =>
    using(openFile(file), async (data) => {
      if (!proof) {
        const advice = file.endsWith('.proof')
          ? 'Name the log, not its proof.'
          : 'A proof lies beside its log, under that name.';
        throw new ColdsealError('not-found', `The proof ${file}.proof is missing. ${advice}`);
      }
      const { verifyArchive } = await import('@coldseal/verify');
      return verifyArchive({
        engine,
        data,
        proof,
        trust,
        mode,
        name: basename(file),
        onProgress: progressOf(file),
      });
    }),
  );
}

export async function verify(files: string[], options: Options): Promise<void> {
  const printer = new VerdictPrinter(options.json);
  // `verify *.log*` names the proofs too.
  const named = new Set(files);
  const logs = files.filter(
    (file) => !(file.endsWith('.proof') && named.has(file.slice(0, -'.proof'.length))),
  );
  await using(openEngine(options), async (engine) => {
    // The threads start while the verifier loads.
    engine.prepare((await stat(logs[0]).catch(() => undefined))?.size ?? 0);
    const trust = await trustOf(options.trust).catch((error) => {
      if (options.json && error instanceof ColdsealError)
        for (const file of logs) printer.add({ file }, cannotCheck('', error));
      throw error;
    });
    for (const file of logs) {
      const report = await verifyFile(engine, trust, file, options.mode).catch((error) =>
        error instanceof ColdsealError ? cannotCheck(toHex(trust), error) : Promise.reject(error),
      );
      printer.add({ file, backend: engine.kernel.backend }, report);
    }
    if (!options.json) note(`Back end: ${engine.kernel.backend}.`);
  });
}
