import type { Engine } from '@coldseal/format';
import type { Storage } from '../storage/storage.js';

/** Jobs see storage but not the catalogue, so they can run anywhere, and again. */
export interface JobContext {
  engine: Engine;
  storage: Storage;
}

/** Who a job works for. */
export interface Owner {
  name: string;
  keyId: string;
}
