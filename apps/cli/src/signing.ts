// What the commands that use a secret key share.
import { openEngine, using } from '@coldseal/engine/node';
import { ColdsealError, counted, type Engine, type Layout } from '@coldseal/format';
import { KeyFile, threadedKeyTools } from '@coldseal/sign/node';
import { clearProgress, EXIT, progressOf, warn } from './output.js';

export interface LayoutOptions {
  recordSize?: number;
  lengthPrefixed?: boolean;
}

export function layoutOf({ recordSize, lengthPrefixed }: LayoutOptions): Layout | undefined {
  if (recordSize !== undefined) return { framing: 'fixed', recordSize };
  return lengthPrefixed ? { framing: 'prefixed', recordSize: 0 } : undefined;
}

export function withKeyTools<T>(
  work: (tools: ReturnType<typeof threadedKeyTools>, engine: Engine) => Promise<T>,
): Promise<T> {
  return using(openEngine(), (engine) =>
    using(Promise.resolve(threadedKeyTools(engine.kernel, progressOf('making a key'))), (tools) =>
      work(tools, engine).finally(clearProgress),
    ),
  );
}

export function withKeyFile<T>(path: string, work: (key: KeyFile, engine: Engine) => Promise<T>): Promise<T> {
  return withKeyTools((tools, engine) => using(KeyFile.open(tools, path), (key) => work(key, engine)));
}

/** One file's refusal does not stop the others, unless the key itself is in doubt. */
export async function forEachFile(
  key: KeyFile,
  files: string[],
  work: (file: string) => Promise<{ leftOver: number }>,
): Promise<void> {
  // Before anything is signed, since any one of the folders may show that the key is stale.
  for (const file of files) await key.checkBeside(file);
  for (const file of files) {
    try {
      const { leftOver } = await work(file);
      if (leftOver === 0) continue;
      warn(
        `${file} ends with ${counted(leftOver, 'byte')} that are no whole entry of at most 16 MiB. They are not signed.`,
      );
      process.exitCode ||= EXIT.incomplete;
    } catch (error) {
      if (!(error instanceof ColdsealError) || error.code === 'key-behind' || !key.settled) throw error;
      warn(error.message);
      process.exitCode = EXIT['cannot-check'];
    }
  }
}
