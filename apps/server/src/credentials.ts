import { createHash, randomBytes } from 'node:crypto';
import type { Catalogue, Credential } from './catalogue/catalogue.js';

const HOUR_MS = 3_600_000;
const LINK_HOURS = 1;

/** Tokens are random, so a fast hash is enough to make a copy of the catalogue useless for signing in. */
export function hashOf(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

/** With no `hours`, it never expires. */
export async function issueCredential(
  { credentials }: Catalogue,
  kind: Credential['kind'],
  { name = '', device, hours }: { name?: string; device?: string; hours?: number },
): Promise<Credential & { token: string }> {
  const token = `cs_${randomBytes(32).toString('base64url')}`;
  const expiresAt = hours === undefined ? null : Math.ceil(Date.now() + hours * HOUR_MS);
  return {
    ...(await credentials.add(hashOf(token), { kind, name, device: device ?? null, expiresAt })),
    token,
  };
}

/** The token is in the fragment, which browsers send to no server and put in no Referer. */
export async function issueSignInLink(catalogue: Catalogue, url: string): Promise<string> {
  return `${url}/sign-in#${(await issueCredential(catalogue, 'link', { hours: LINK_HOURS })).token}`;
}
