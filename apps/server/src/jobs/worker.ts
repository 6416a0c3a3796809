import { workerData } from 'node:worker_threads';
import { openEngine, serveParent } from '@coldseal/engine/node';
import { signDemoDevice } from '../demo/sign.js';
import { openStorage } from '../storage/folder.js';
import { checkKey } from './check-key.js';
import { checkSegment } from './check-segment.js';
import { distill } from './distill.js';
import { storeUpload } from './store-upload.js';

export const JOBS = { checkKey, storeUpload, distill, checkSegment, signDemoDevice };

// One thread each: the runner already has a job on every core.
const context = { engine: await openEngine({ threads: 1 }), storage: openStorage(workerData) };

serveParent<{ name: keyof typeof JOBS; input: never }, unknown>(({ name, input }) =>
  JOBS[name](context, input),
);
