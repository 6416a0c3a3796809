export type ErrorCode =
  | 'usage'
  | 'unreadable'
  | 'wrong-format'
  | 'newer-format'
  | 'malformed'
  | 'other-key'
  | 'nothing-to-check'
  | 'key-locked'
  | 'key-behind'
  | 'refused'
  | 'not-found'
  | 'conflict'
  | 'unauthorized'
  | 'forbidden'
  | 'too-large'
  | 'service';

/** A failure with a known cause. Its message is written for the user. */
export class ColdsealError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.name = 'ColdsealError';
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Threads pass errors by copy, which drops their class and code. */
export type Outcome<T> = { value: T } | { code?: ErrorCode; message: string };

export async function toOutcome<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { code: error instanceof ColdsealError ? error.code : undefined, message: messageOf(error) };
  }
}

export function fromOutcome<T>(outcome: Outcome<T>): T {
  if ('value' in outcome) return outcome.value;
  throw outcome.code ? new ColdsealError(outcome.code, outcome.message) : new Error(outcome.message);
}
