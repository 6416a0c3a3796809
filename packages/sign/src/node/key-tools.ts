import { defaultThreads, Pool, spawnWorker } from '@coldseal/engine/node';
import type { Kernel } from '@coldseal/format';
import type { KeyTools } from '../keygen.js';

/** Key generation on all cores. No thread starts unless a key is made. */
export function threadedKeyTools(
  kernel: Kernel,
  onKeyProgress?: KeyTools['onKeyProgress'],
): KeyTools & { close(): Promise<void> } {
  const pool = new Pool<Uint8Array, Uint8Array>(
    defaultThreads(),
    spawnWorker(new URL('./curve-worker.js', import.meta.url)),
  );
  return {
    kernel,
    onKeyProgress,
    multiply: (logarithms) => pool.run(logarithms).finally(() => logarithms.fill(0)),
    close: () => pool.close(),
  };
}
