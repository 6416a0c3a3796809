import { openBrowserEngine } from '@coldseal/engine/browser';
import { type Engine, toOutcome } from '@coldseal/format';
import type { JobMessage } from './protocol';

const PROGRESS_MS = 80;

export interface Tools {
  engine: Engine;
  onProgress(bytesDone: number, bytesTotal: number): void;
}

/** Makes this worker do one job. The page then terminates it, and the engine's threads with it. */
export function serve<Job, Result>(work: (job: Job, tools: Tools) => Promise<Result>): void {
  const tell = (message: JobMessage<Result>): void => postMessage(message);
  let toldAt = Number.NEGATIVE_INFINITY;
  function onProgress(bytesDone: number, bytesTotal: number): void {
    if (performance.now() - toldAt < PROGRESS_MS) return;
    toldAt = performance.now();
    tell({ progress: { bytesDone, bytesTotal } });
  }
  addEventListener('message', async ({ data }: MessageEvent<Job>) => {
    tell({
      outcome: await toOutcome(async () => work(data, { engine: await openBrowserEngine(), onProgress })),
    });
  });
}
