import { readFile } from 'node:fs/promises';
import { expect, type Locator, type Page } from '@playwright/test';

export interface Upload {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

/** Contents, or paths. */
type Files = Upload[] | string[];

export function fileOf(name: string, content: string | Uint8Array): Upload {
  return { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
}

export function button(scope: Page | Locator, name: string): Locator {
  return scope.getByRole('button', { name, exact: true });
}

export function region(page: Page, name: string): Locator {
  return page.getByRole('region', { name, exact: true });
}

export function verdict(page: Page): Locator {
  return region(page, 'Verdict').getByRole('heading');
}

export function entries(page: Page): Locator {
  return page.getByRole('list', { name: 'Entries' });
}

export function copyable(page: Page, name: string): Promise<string> {
  return page.getByRole('figure', { name, exact: true }).innerText();
}

export function choose(page: Page, label: string, ...files: Files): Promise<void> {
  return page.locator('input').and(page.getByLabel(label)).setInputFiles(files);
}

export async function download(page: Page, control: Locator): Promise<Upload> {
  const [file] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return fileOf(file.suggestedFilename(), await readFile(await file.path()));
}

/** On the Verify page. */
export async function verify(page: Page, keyId: string, ...files: Files): Promise<void> {
  await choose(page, 'Choose files', ...files);
  await page.getByRole('textbox', { name: 'Key id' }).fill(keyId);
  await expect(verdict(page)).toBeHidden();
  await button(page, 'Verify').click();
}

/** Seals on the Sign page, and stays there. */
export async function seal(page: Page, log: Upload): Promise<{ keyId: string; proof: Upload }> {
  await page.goto('/sign');
  await choose(page, 'Choose a log', log);
  await button(page, 'Seal').click();
  return {
    keyId: await copyable(page, 'key id'),
    proof: await download(page, button(page, 'Download the proof')),
  };
}

/** Collects, from now on, each request that could carry something of the user's away. */
export function watchUploads(page: Page): string[] {
  const uploads: string[] = [];
  page.context().on('request', (request) => {
    const { pathname, search } = new URL(request.url());
    const plain = /^\/(assets\/.*|sign|verify|api\/v1\/session)$/.test(pathname) && !search;
    if (request.method() !== 'GET' || request.postDataBuffer() || !plain) uploads.push(request.url());
  });
  return uploads;
}
