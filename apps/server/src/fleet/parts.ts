import { ColdsealError } from '@coldseal/format';
import type { Catalogue, DeviceRecord } from '../catalogue/catalogue.js';
import type { JobRunner } from '../jobs/runner.js';
import type { Storage } from '../storage/storage.js';

/** Runs work one piece at a time for each name. */
export class Turns {
  readonly #last = new Map<string, Promise<unknown>>();

  take<T>(name: string, work: () => Promise<T>): Promise<T> {
    const result = (this.#last.get(name) ?? Promise.resolve()).then(work);
    const finished: Promise<unknown> = result
      .catch(() => {})
      .then(() => this.#last.get(name) === finished && this.#last.delete(name));
    this.#last.set(name, finished);
    return result;
  }

  async idle(): Promise<void> {
    while (this.#last.size > 0) await Promise.all(this.#last.values());
  }
}

/** What the service's work is done with. */
export interface Parts {
  catalogue: Catalogue;
  storage: Storage;
  jobs: JobRunner;
  /** Held, by device name, for every change to a device's keys, segments or status. */
  writing: Turns;
  /** For failures that no request is waiting on. */
  onError(error: unknown): void;
}

export async function requireDevice({ catalogue }: Parts, name: string): Promise<DeviceRecord> {
  const device = await catalogue.devices.find(name);
  if (!device) throw new ColdsealError('not-found', `No device is named ${name}.`);
  return device;
}
