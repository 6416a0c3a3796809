import { logLine, logText } from '../support/logs.js';
import { expect, test } from './fixtures.js';
import { button, choose, entries, fileOf, region, seal, verdict, watchUploads } from './pages.js';

test('a log signed in the browser verifies, and an edited copy does not', async ({ page }) => {
  const uploads = watchUploads(page);
  const text = logText(2000);
  await seal(page, fileOf('app.log', text));
  await button(page, 'Take it to Verify').click();
  await button(page, 'Verify').click();
  await expect(verdict(page)).toHaveText('Intact');
  await expect(region(page, 'This check')).toContainText('wasm');

  await choose(page, 'Choose files', fileOf('copy.log', text.replace(logLine(900), 'edited\n')));
  await expect(verdict(page)).toBeHidden();
  await button(page, 'Verify').click();
  await expect(verdict(page)).toHaveText('Tampered');
  await expect(page.getByRole('button', { name: /^Epoch \d+: Intact$/ })).toHaveCount(7);
  await expect(region(page, 'Epoch 3')).toContainText('These entries are unproven');
  await expect(entries(page)).toContainText('900edited');

  await choose(page, 'Choose files', fileOf('copy.log', text.replace(logLine(513), 'slipped in\n$&')));
  await button(page, 'Verify').click();
  await expect(page.getByRole('list', { name: 'Unproven bytes' })).toHaveText('513slipped in');

  await choose(page, 'Choose files', fileOf('copy.log', `${text}added later\n`));
  await button(page, 'Verify').click();
  await expect(verdict(page)).toHaveText('Incomplete');
  await expect(page.getByRole('list', { name: 'Unproven bytes' })).toHaveText('2001added later');
  expect(uploads).toEqual([]);
});

test('pasted text can be sealed', async ({ page }) => {
  await page.goto('/sign');
  await page.getByLabel('Paste some lines').fill('one\ntwo');
  await button(page, 'Seal').click();
  await expect(page.getByText('Sealed 2 entries')).toBeVisible();
  await button(page, 'Take it to Verify').click();
  await button(page, 'Verify').click();
  await expect(verdict(page)).toHaveText('Intact');
});

test('markup in a line or a file name stays text, and hidden characters show', async ({ page }) => {
  const markup = '<img id="injected" src="x"><b id="injected">bold</b>';
  const name = '<i id=injected>\u202egol.log';
  await seal(page, fileOf(name, `${markup}\nuser \u202enimda\u001b[2K\0\r\n`));
  await button(page, 'Take it to Verify').click();
  await button(page, 'Verify').click();
  await button(page, 'Epoch 0: Intact').click();
  await expect(entries(page).getByRole('listitem')).toHaveText([
    `1${markup}`,
    '2user \\u{202e}nimda\\x1b[2K\\x00\\r',
  ]);
  await expect(region(page, 'Epoch 0')).toContainText('<i id=injected>\\u{202e}gol.log');
  await expect(page.locator('#injected')).toHaveCount(0);
  await expect(page.locator('body')).not.toContainText('\u202e');
});
