/** One word for a POSIX shell, with nothing in it expanded. */
export function quoted(word: string): string {
  return /^[\w./:@+,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** As `quoted`, but `~/` still means the home folder, and a leading dash is no option. */
export function quotedPath(path: string): string {
  if (path.startsWith('~/')) return `~/${quoted(path.slice(2))}`;
  return quoted(path.startsWith('-') ? `./${path}` : path);
}

export function verifyCommand(keyId: string, logName: string): string {
  return `coldseal verify --trust ${quoted(keyId)} ${quotedPath(logName)}`;
}
