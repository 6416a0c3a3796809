import type { Outcome } from '@coldseal/format';

export interface BytesDone {
  bytesDone: number;
  bytesTotal: number;
}

/** What a worker tells the page: any number of `progress`, then one `outcome`. */
export type JobMessage<Result> = { progress: BytesDone } | { outcome: Outcome<Result> };
