import type { api } from '@coldseal/client';
import { type Verdict, worstOf } from '@coldseal/format';
import { EXIT, print } from './output.js';

type Report = NonNullable<api.Audit['report']>;

const COLOURS: Record<Verdict, number> = { intact: 32, tampered: 31, incomplete: 33, 'cannot-check': 33 };

/** Prints reports as they come, and keeps the exit code at the worst so far. */
export class VerdictPrinter {
  readonly #json: boolean;
  #worst: Verdict = 'intact';

  constructor(json = false) {
    this.#json = json;
    // Until something has been checked, the run has not succeeded.
    process.exitCode = EXIT['cannot-check'];
  }

  /** `subject` leads the JSON object, and its first value names the report in text. */
  add(subject: Record<string, string>, report: Report): void {
    this.#worst = worstOf([this.#worst, report.verdict]);
    process.exitCode = EXIT[this.#worst];
    if (this.#json) {
      print(JSON.stringify({ ...subject, ...report }));
      return;
    }
    const coloured = process.stdout.isTTY && process.stdout.hasColors();
    const heading = `${Object.values(subject)[0]}: ${report.verdict}`;
    print(heading, coloured ? (safe) => `\x1b[1;${COLOURS[report.verdict]}m${safe}\x1b[0m` : undefined);
    print(`  ${report.summary}`);
    for (const { kind, message, segment } of report.findings)
      print(`  [${kind}] ${segment ? `${segment}: ` : ''}${message}`);
    for (const { message } of report.notices) print(`  notice: ${message}`);
  }
}
