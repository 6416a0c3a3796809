import { readFile, writeFile } from 'node:fs/promises';
import { loadScenarios } from '@coldseal/vectors';
import { logText } from '../support/logs.js';
import { expect, test } from './fixtures.js';
import { button, choose, entries, fileOf, region, seal, type Upload, verdict, verify } from './pages.js';

const LABELS = {
  intact: 'Intact',
  tampered: 'Tampered',
  incomplete: 'Incomplete',
  'cannot-check': 'Cannot check',
};

test('bad inputs name their cause, and nothing shows as intact', async ({ page }) => {
  const log = fileOf('app.log', logText(600));
  const { keyId, proof } = await seal(page, log);
  await page.goto('/verify');
  await verify(page, keyId, log, proof);
  await expect(verdict(page)).toHaveText('Intact');

  const cases = [
    { keyId: 'ab'.repeat(32), proof, cause: /another key/ },
    { keyId, proof: fileOf(proof.name, proof.buffer.subarray(0, -40)), cause: /The proof is damaged/ },
    { keyId, proof: fileOf(proof.name, ''), cause: /The proof is empty/ },
    { keyId, proof: fileOf(proof.name, 'some other file'), cause: /not a Coldseal proof/ },
  ];
  for (const bad of cases) {
    await verify(page, bad.keyId, log, bad.proof);
    await expect(verdict(page)).toHaveText('Cannot check');
    await expect(region(page, 'Verdict')).toContainText(bad.cause);
    await expect(page.locator('[data-state="intact"]')).toHaveCount(0);
  }

  await page.getByRole('textbox', { name: 'Key id' }).fill(keyId.slice(1));
  await expect(verdict(page)).toBeHidden();
  await expect(page.getByText('A key id is 64 hexadecimal digits.')).toBeVisible();
  await expect(button(page, 'Verify')).toBeDisabled();

  await choose(page, 'Choose files', log, fileOf('other.log', 'text'));
  await expect(page.getByRole('alert').last()).toContainText('Both app.log and other.log look like a log');
});

test('a .pub file gives the key id, and binary records show as hex', async ({ page, workspace }) => {
  await writeFile(workspace.path('records.bin'), Uint8Array.of(0, 1, 2, 0xff, 0x0a, 0x0b, 0x0c, 0x0d));
  const keyId = await workspace.ok('keygen', '--out', 'meter', '--epochs', '16');
  await workspace.ok('seal', '--key', 'meter.key', '--record-size', '4', 'records.bin');
  const read = async (name: string): Promise<Upload> => fileOf(name, await readFile(workspace.path(name)));

  await page.goto('/verify');
  await choose(page, 'Choose files', await read('meter.key'));
  await expect(page.getByRole('alert')).toContainText('meter.key is a secret key');
  await choose(
    page,
    'Choose files',
    ...(await Promise.all(['meter.pub', 'records.bin.proof', 'records.bin'].map(read))),
  );
  await expect(page.getByRole('textbox', { name: 'Key id' })).toHaveValue(keyId);
  await button(page, 'Verify').click();
  await button(page, 'Epoch 0: Intact').click();
  await expect(entries(page)).toContainText('00 01 02 ff');
  await expect(entries(page)).toContainText('0a 0b 0c 0d');
});

test('every scenario of the vectors gets its verdict', async ({ page }) => {
  test.slow();
  await page.goto('/verify');
  const scenarios = loadScenarios();
  expect(scenarios.length).toBeGreaterThan(0);
  for (const { name, keyId, data, proof, verdict: expected } of scenarios) {
    await test.step(name, async () => {
      await verify(page, keyId, fileOf(`${name}.log`, data), fileOf(`${name}.log.proof`, proof));
      await expect(verdict(page)).toHaveText(LABELS[expected]);
      if (expected === 'cannot-check') return;
      await expect(page.getByRole('status', { name: 'Loading the map' })).toBeHidden();
      await expect(page.getByRole('alert')).toHaveCount(0);
    });
  }
});

test('a check can be cancelled, and a long map opens on the page with the damage', async ({
  page,
  workspace,
}) => {
  // One-byte records make many umbrellas of little data: each holds 65,536.
  const records = Buffer.alloc(520 * 65_536).fill('0123456789abcdefg');
  const paths = ['long.bin', 'long.bin.proof'].map((name) => workspace.path(name));
  await writeFile(paths[0], records);
  const keyId = await workspace.ok('keygen', '--out', 'long', '--epochs', '140000');
  await workspace.ok('seal', '--key', 'long.key', '--record-size', '1', 'long.bin');
  await writeFile(paths[0], records.fill(0, 515 * 65_536 + 9, 515 * 65_536 + 10));

  await page.goto('/verify');
  await verify(page, keyId, ...paths);
  await button(page, 'Cancel').click();
  await expect(button(page, 'Verify')).toBeEnabled();
  await expect.poll(() => page.workers()).toEqual([]);
  await expect(verdict(page)).toBeHidden();

  await button(page, 'Verify').click();
  await expect(button(page, 'Umbrella 515: Tampered')).toHaveAttribute('aria-pressed', 'true', {
    timeout: 90_000,
  });
  await button(page, 'Previous page').click();
  await expect(page.getByRole('toolbar', { name: 'Umbrellas' }).getByRole('button')).toHaveCount(512);
});
