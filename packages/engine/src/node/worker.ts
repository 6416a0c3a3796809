import { workerData } from 'node:worker_threads';
import type { JobMessage } from '../engine.js';
import { runJob } from '../job.js';
import { lendFromDescriptor } from './file.js';
import { loadKernel } from './kernel.js';
import { serveParent } from './threads.js';

const kernel = await loadKernel(workerData);
serveParent(({ handle, job }: JobMessage) => runJob(kernel, lendFromDescriptor(handle as number), job));
