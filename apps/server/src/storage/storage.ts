import type { ByteSource } from '@coldseal/format';

export interface StoredObject extends ByteSource {
  close(): Promise<void>;
}

/** Where segments and public keys are kept. Paths use `/`. */
export interface Storage {
  /** Durable once it returns. An object is written once: a path that is taken is an error. */
  put(path: string, chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<void>;
  /** Undefined only if the object is certainly absent. Any other failure throws `unreadable`. */
  open(path: string): Promise<StoredObject | undefined>;
  /** Does nothing if the object is absent. */
  remove(path: string): Promise<void>;
}

/** Enough for another thread to open the same storage. */
export interface StorageSettings {
  folder: string;
}
