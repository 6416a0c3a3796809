import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { counted, type Precision } from '@coldseal/format';
import { interruptedFile, type KeyFile, type SealOptions, sealFile } from '@coldseal/sign/node';
import { print, progressOf } from '../output.js';
import { forEachFile, type LayoutOptions, layoutOf, withKeyFile } from '../signing.js';

function interruptedFirst(key: KeyFile, files: string[]): string[] {
  const interrupted = interruptedFile(key);
  if (!interrupted || !existsSync(interrupted)) return files;
  return [
    files.find((file) => resolve(file) === interrupted) ?? interrupted,
    ...files.filter((file) => resolve(file) !== interrupted),
  ];
}

export function seal(
  files: string[],
  options: LayoutOptions & { key: string; precision?: Precision },
): Promise<void> {
  return withKeyFile(options.key, (key, engine) =>
    forEachFile(key, interruptedFirst(key, files), async (file) => {
      const verify: SealOptions['verify'] = async (data, proof) => {
        const { verifyArchive } = await import('@coldseal/verify');
        return verifyArchive({
          engine,
          data,
          proof,
          trust: key.keyId,
          onProgress: progressOf(`checking ${file}`),
        });
      };
      const onProgress = progressOf(`sealing ${file}`);
      const result = await sealFile(key, engine, file, {
        layout: layoutOf(options),
        precision: options.precision,
        verify,
        onProgress,
      });
      const outcomes = {
        sealed: `sealed ${counted(result.entries, 'entry')} in ${file}.proof`,
        extended: `sealed ${counted(result.entries, 'more entry')} in ${file}.proof`,
        unchanged: 'already sealed, and intact',
      };
      print(`${file}: ${outcomes[result.outcome]}`);
      return result;
    }),
  );
}
