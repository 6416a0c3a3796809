import { quoted, quotedPath } from '../../parts/shell';

export interface Enrolling {
  name: string;
  logPath: string;
  url: string;
  token: string;
  commandFolder: string | undefined;
}

export function commandsOf({ name, logPath, url, token, commandFolder }: Enrolling): string {
  const key = quoted(`${name}.key`);
  return [
    ...(commandFolder ? [`export PATH=${quoted(commandFolder)}:"$PATH"`] : []),
    `export COLDSEAL_URL=${quoted(url)}`,
    `export COLDSEAL_TOKEN=${quoted(token)}`,
    `coldseal keygen --out ${quoted(name)}`,
    `coldseal enroll ${quoted(name)} --key ${key}`,
    `coldseal ship --key ${key} ${quotedPath(logPath)}`,
  ].join('\n');
}
