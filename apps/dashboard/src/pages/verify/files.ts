import { blobSource, ColdsealError, kindOf, PREAMBLE_BYTES, toHex } from '@coldseal/format';
import type { VerifyInputs } from './inputs';

export type Role = 'log' | 'proof' | 'key';

const NOUNS: Record<Role, string> = { log: 'a log', proof: 'a proof', key: 'a public key' };

async function roleOf(file: File): Promise<Role> {
  const kind = kindOf(await blobSource(file).read(0, Math.min(PREAMBLE_BYTES, file.size)));
  if (kind === 'secret key') {
    throw new ColdsealError(
      'usage',
      `${file.name} is a secret key. Leave it on the device, and use its .pub file.`,
    );
  }
  if (kind === 'proof') return 'proof';
  if (kind === 'public key') return 'key';
  // A damaged file may have lost its magic. The verifier then says what is wrong with it.
  if (file.name.endsWith('.proof')) return 'proof';
  return /\.(pub|id)$/.test(file.name) ? 'key' : 'log';
}

async function inputOf(role: Role, file: File): Promise<Partial<VerifyInputs>> {
  if (role !== 'key') return { [role]: file };
  const { readTrust } = await import('@coldseal/verify');
  return {
    keyId: toHex(await readTrust(blobSource(file))),
    keyOrigin: `Read from ${file.name}. Trust it only if that file came from the device.`,
  };
}

/** Tells the files apart, unless the user has said what they are. */
export async function inputsOf(files: File[], given?: Role): Promise<Partial<VerifyInputs>> {
  const sorted = new Map<Role, File>();
  for (const file of files) {
    const role = given ?? (await roleOf(file));
    const other = sorted.get(role);
    if (other) {
      throw new ColdsealError(
        'usage',
        `Both ${other.name} and ${file.name} look like ${NOUNS[role]}. Give one log and its proof.`,
      );
    }
    sorted.set(role, file);
  }
  const inputs: Partial<VerifyInputs> = {};
  for (const [role, file] of sorted) Object.assign(inputs, await inputOf(role, file));
  return inputs;
}
