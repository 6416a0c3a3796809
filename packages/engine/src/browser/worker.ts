import { blobSource, toOutcome } from '@coldseal/format';
import { bindKernel } from '@coldseal/kernel';
import { loadWasmCall } from '@coldseal/wasm';
import { type JobMessage, lendFrom } from '../engine.js';
import { runJob } from '../job.js';
import { answerInOrder } from '../pool.js';

// Not awaited here: a message that comes before the listener is set would be lost.
const kernel = loadWasmCall().then((call) => bindKernel('wasm', call));

const answer = answerInOrder(
  ({ handle, job }: JobMessage) =>
    toOutcome(async () => runJob(await kernel, lendFrom(blobSource(handle as Blob)), job)),
  (outcome) => postMessage(outcome),
);
addEventListener('message', (event) => answer(event.data));
