import { readFileSync, writeFileSync } from 'node:fs';

/** Line `number` of a made-up server log, about 110 bytes long, and unlike any other. */
export function logLine(number: number): string {
  const mixed = Math.imul(number, 0x9e3779b1) >>> 0;
  const peer = `203.0.113.${mixed % 251} port ${1024 + (mixed % 60_000)}`;
  const event = [
    `Failed password for invalid user account${mixed % 97} from ${peer} ssh2`,
    `Connection closed by ${peer} [preauth]`,
    `Accepted publickey for deploy from ${peer} ssh2: ED25519 SHA256:${mixed.toString(36).repeat(4)}`,
    `Received disconnect from ${peer}:11: disconnected by user`,
  ][(mixed >>> 16) % 4];
  return `${new Date(1_700_000_000_000 + number * 1000).toISOString()} gate sshd[${number}]: ${event}\n`;
}

/** Lines numbered from `first`. */
export function logText(count: number, first = 1): string {
  return Array.from({ length: count }, (_, i) => logLine(first + i)).join('');
}

/** Rewrites a file as an editor would. `edit` changes the array of lines, which keep their endings. */
export function editLines(path: string, edit: (lines: string[]) => unknown): void {
  const lines = readFileSync(path, 'latin1').split(/(?<=\n)/);
  edit(lines);
  writeFileSync(path, lines.join(''), 'latin1');
}
