import { blobSource, type Engine } from '@coldseal/format';
import { bindKernel } from '@coldseal/kernel';
import { loadWasmCall } from '@coldseal/wasm';
import { createEngine, lendFrom, MAX_DEFAULT_THREADS } from '../engine.js';

/** Call it from a Web Worker: the calling thread hashes too. */
export async function openBrowserEngine({
  threads = Math.min(navigator.hardwareConcurrency, MAX_DEFAULT_THREADS),
}: {
  threads?: number;
} = {}): Promise<Engine> {
  return createEngine({
    kernel: bindKernel('wasm', await loadWasmCall()),
    threads,
    lenderOf: (handle) => lendFrom(blobSource(handle as Blob)),
    // Reading a blob already lets other events in.
    pause: async () => {},
    spawn(onAnswer, onError) {
      const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
      worker.addEventListener('message', (event) => onAnswer(event.data));
      worker.addEventListener('error', (event) =>
        onError(new Error(event.message || 'it could not be loaded')),
      );
      return { post: (message) => worker.postMessage(message), terminate: () => worker.terminate() };
    },
  });
}
