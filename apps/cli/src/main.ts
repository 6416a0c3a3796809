import { CommanderError } from 'commander';
import { EXIT, explain, warn } from './output.js';
import { buildProgram } from './program.js';

// Exit code 1 means "tampered", so no failure of ours may end with it.
function fail(error: unknown): void {
  warn(explain(error));
  process.exit(EXIT['cannot-check']);
}
process.on('uncaughtException', fail);
// A reader that stops early, such as `head`, is no reason to stop sealing.
process.stdout.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || fail(error));

try {
  await buildProgram().parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) warn(explain(error));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT['cannot-check'];
}
