import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';
import { toOutcome } from '@coldseal/format';
import { MAX_DEFAULT_THREADS } from '../engine.js';
import { answerInOrder, type Spawn } from '../pool.js';

export function defaultThreads(): number {
  return Math.min(availableParallelism(), MAX_DEFAULT_THREADS);
}

export function spawnWorker<Message, Answer>(script: URL, workerData?: unknown): Spawn<Message, Answer> {
  return (onAnswer, onError) => {
    const worker = new Worker(script, { workerData, resourceLimits: { maxYoungGenerationSizeMb: 4 } });
    worker.on('message', onAnswer).on('error', onError);
    return { post: (message) => worker.postMessage(message), terminate: () => worker.terminate() };
  };
}

/** Called by a worker's script. */
export function serveParent<Message, Answer>(work: (message: Message) => Promise<Answer>): void {
  const answer = answerInOrder(
    (message: Message) => toOutcome(() => work(message)),
    (outcome) => parentPort?.postMessage(outcome),
  );
  parentPort?.on('message', answer);
}
