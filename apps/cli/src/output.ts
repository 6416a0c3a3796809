import { getSystemErrorMap } from 'node:util';
import { ColdsealError, messageOf, type Verdict } from '@coldseal/format';

export const EXIT: Record<Verdict, number> = { intact: 0, tampered: 1, 'cannot-check': 2, incomplete: 3 };

/** Controls, and the characters that reorder or break lines. */
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Names come from files and devices, and must not drive the terminal. The escapes are valid in JSON. */
export function inert(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

let progressShown = false;
let progressTime = 0;

export function clearProgress(): void {
  if (progressShown) process.stderr.write('\r\x1b[K');
  progressShown = false;
}

/** One line that rewrites itself. Only on a terminal, and only once the work has taken a moment. */
export function progressOf(label: string): (done: number, total: number) => void {
  if (!process.stderr.isTTY) return () => {};
  progressTime = performance.now() + 200;
  return (done, total) => {
    if (performance.now() < progressTime) return;
    progressTime = performance.now() + 100;
    const share = Math.min(1, done / Math.max(total, 1));
    const bar = '#'.repeat(Math.floor(share * 20)).padEnd(20, '-');
    const line = `[${bar}] ${String(Math.floor(share * 100)).padStart(3)}% ${inert(label)}`;
    process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
    progressShown = true;
  };
}

export function print(line: string, style?: (safe: string) => string): void {
  clearProgress();
  process.stdout.write(`${style ? style(inert(line)) : inert(line)}\n`);
}

/** For people: it goes to standard error, and leaves standard output to results. */
export function note(line: string): void {
  clearProgress();
  process.stderr.write(`${inert(line)}\n`);
}

export function warn(line: string): void {
  note(`coldseal: ${line}`);
}

/** An error in one line, with no stack trace. */
export function explain(error: unknown): string {
  if (error instanceof ColdsealError) return error.message;
  const { errno, path } = error as NodeJS.ErrnoException;
  const cause = getSystemErrorMap().get(errno ?? 0)?.[1];
  if (cause) return path ? `${path}: ${cause}.` : `The system said: ${cause}.`;
  return `Unexpected failure: ${messageOf(error)}`;
}
