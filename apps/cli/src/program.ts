import { DEFAULTS, LIMITS, MODES, PRECISIONS, SCHEMES, SUITES } from '@coldseal/format';
import { Command, InvalidArgumentError, Option } from 'commander';
import { VERSION } from './version.js';

const DEFAULT_DATA = 'coldseal-data';
const DEFAULT_PORT = 8470;

const VERDICT_HELP = `
Exit codes:
  0  intact
  1  tampered: signed entries were changed, removed, inserted or moved
  2  cannot-check: bad usage, another key, an unreadable proof, or nothing to check
  3  incomplete: an unsealed tail, or epochs that never arrived`;

const SERVICE_HELP = `
Environment:
  COLDSEAL_URL    the service (default: http://127.0.0.1:${DEFAULT_PORT})
  COLDSEAL_TOKEN  a token; the dashboard's Enrol page makes one`;

const KEY_HELP = `
Never copy a key, and never restore one from a backup: signing an epoch twice reveals it.`;

export const DEFAULT_URL = `http://127.0.0.1:${DEFAULT_PORT}`;

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

function choice(flags: string, description: string, choices: readonly string[], fallback?: string): Option {
  return new Option(flags, description).choices(choices).default(fallback);
}

function withKey(command: Command): Command {
  return command.requiredOption('--key <NAME.key>', 'the secret key');
}

function withLayout(command: Command): Command {
  return command
    .option(
      '--record-size <N>',
      'entries are binary records of N bytes, not lines',
      wholeNumber(1, LIMITS.epochBytes),
    )
    .addOption(
      new Option('--length-prefixed', 'each entry follows its length, as 4 big-endian bytes').conflicts(
        'recordSize',
      ),
    );
}

function withSelection(command: Command): Command {
  return command
    .option('--from <ENTRY|TIME>', 'start at this entry, or this ISO 8601 time (UTC unless it has an offset)')
    .option('--to <ENTRY|TIME>', 'end with this entry or time')
    .option('--source <NAME>', 'only this source, such as auth.log');
}

function withVerdict(command: Command): Command {
  return command
    .addOption(
      choice(
        '--mode <MODE>',
        'check each unbroken run (V), each umbrella (U), or invalid epochs too (I)',
        MODES,
        'V',
      ),
    )
    .option('--json', 'print one JSON object per line')
    .addHelpText('after', VERDICT_HELP);
}

/** Commands load when they run, so that none pays for another's start-up. */
export function buildProgram(): Command {
  const program = new Command('coldseal')
    .description('Tamper-evident logs: sign them, archive them, and see exactly where they were altered.')
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('Run it with --help for usage.');

  program
    .command('keygen')
    .description('make a key: writes NAME.key and NAME.pub, and prints the key id')
    .requiredOption('--out <NAME>', 'the name of the two files')
    .addOption(choice('--scheme <SCHEME>', 'the signature scheme', SCHEMES, SCHEMES[0]))
    .addOption(choice('--suite <SUITE>', 'the hash suite', SUITES, SUITES[0]))
    .option(
      '--epochs <N>',
      'epochs of 256 entries before the key hands over',
      wholeNumber(LIMITS.minCapacity, LIMITS.maxCapacity),
      DEFAULTS.capacity,
    )
    .addHelpText('after', KEY_HELP)
    .action(async (options) => (await import('./commands/keygen.js')).keygen(options));

  withLayout(withKey(program.command('seal')))
    .description('sign files: writes FILE.proof, or extends it if the file has grown')
    .argument('<FILE...>')
    .addOption(
      choice(
        '--precision <P>',
        `how closely damage can be named (default: ${DEFAULTS.precision})`,
        PRECISIONS,
      ),
    )
    .addHelpText('after', KEY_HELP)
    .action(async (files, options) => (await import('./commands/seal.js')).seal(files, options));

  withVerdict(
    program
      .command('verify')
      .description('check files against FILE.proof, offline')
      .argument('<FILE...>')
      .requiredOption(
        '--trust <KEY_ID|NAME.pub>',
        'the key that you expect, from a source other than the archive',
      )
      .addOption(choice('--backend <NAME>', 'the hashing kernel', ['auto', 'wasm', 'native'], 'auto'))
      .option('--threads <N>', 'threads to hash on (default: one per core, up to 16)', wholeNumber(1, 256)),
  ).action(async (files, options) => (await import('./commands/verify.js')).verify(files, options));

  program
    .command('serve')
    .description('run the service and its dashboard')
    .option('--data <DIR>', 'the folder for the archive and the catalogue', DEFAULT_DATA)
    .option('--port <N>', 'the port; 0 picks a free one', wholeNumber(0, 65_535), DEFAULT_PORT)
    .option('--host <ADDRESS>', 'the address; beyond loopback, put a TLS proxy in front', '127.0.0.1')
    .addHelpText(
      'after',
      "\nEnvironment:\n  COLDSEAL_ADMIN_TOKEN  an administrator's token, for a service that nobody signs in to",
    )
    .action(async (options) => (await import('./commands/serve.js')).serve(options));

  program
    .command('sign-in')
    .description("print a new one-time link to the dashboard; run it on the service's machine")
    .option('--data <DIR>', "the service's folder", DEFAULT_DATA)
    .option('--url <URL>', 'the address that browsers use, if the service is behind a proxy')
    .action(async (options) => (await import('./commands/serve.js')).signIn(options));

  withKey(program.command('enroll').alias('enrol'))
    .description("register a device: sends the public key, and keeps the device's token as NAME.token")
    .argument('<DEVICE>')
    .addHelpText('after', SERVICE_HELP)
    .action(async (device, options) => (await import('./commands/enroll.js')).enroll(device, options));

  withLayout(withKey(program.command('ship')))
    .description('sign files and upload them, going on from where the last run stopped')
    .argument('<FILE...>')
    .addHelpText(
      'after',
      `\nIt uploads to the service that enrolled the key, unless COLDSEAL_URL is set.\n${KEY_HELP}`,
    )
    .action(async (files, options) => (await import('./commands/ship.js')).ship(files, options));

  withVerdict(withSelection(program.command('audit')))
    .description("have the service re-read and check a device's archive, or every device's")
    .argument('[DEVICE]')
    .addHelpText('after', SERVICE_HELP)
    .action(async (device, options) => (await import('./commands/audit.js')).audit(device, options));

  withSelection(program.command('export'))
    .description("download a device's archive as FILE and FILE.proof")
    .argument('<DEVICE>')
    .requiredOption('--out <FILE>', 'where to write it')
    .option('--force', 'replace FILE and FILE.proof if they exist')
    .addHelpText('after', SERVICE_HELP)
    .action(async (device, options) => (await import('./commands/export.js')).exportArchive(device, options));

  return program;
}
