import { besideKey, createKeyFile } from '@coldseal/sign/node';
import { note, print } from '../output.js';
import { withKeyTools } from '../signing.js';

export async function keygen({ out, epochs }: { out: string; epochs: number }): Promise<void> {
  print(await withKeyTools((tools) => createKeyFile(tools, out, epochs)));
  if (!process.stderr.isTTY) return;
  note(`That is the key id: give it to your auditors. ${besideKey(out, '.pub')} is public too.`);
  note(`${besideKey(out, '.key')} is secret. Never copy it, and never restore it from a backup.`);
}
