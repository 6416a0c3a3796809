import { readFile, writeFile } from 'node:fs/promises';
import { relative } from 'node:path';
import { logLine, logText } from '../support/logs.js';
import { bash, expect, test } from './fixtures.js';
import { button, copyable, download, entries, region, verdict, verify, watchUploads } from './pages.js';

// Two umbrellas. The line below is in the second, in epoch 258.
const LINES = 70_000;
const EDITED_LINE = 66_100;
const WHERE = 'Umbrella 1, epoch 258';
const LOG_NAME = "-it's $HOME.log";

function edited(text: string): string {
  return text.replace(logLine(EDITED_LINE), 'nothing happened here\n');
}

test('enrol, ship, edit the archive, audit, export and verify', async ({
  page,
  browser,
  service,
  workspace,
}) => {
  await writeFile(workspace.path(LOG_NAME), logText(LINES));

  await test.step('the sign-in link works once', async () => {
    await page.goto(service.signInLink);
    await expect(page.getByRole('heading', { name: 'No devices yet' })).toBeVisible();
    await expect(page).toHaveURL('/');

    const stranger = await browser.newPage();
    await stranger.goto(service.signInLink);
    await expect(stranger.getByRole('alert')).toContainText('This link did not work');
    await expect(stranger).toHaveURL(`${service.url}/sign-in`);
    expect(await copyable(stranger, 'command')).toBe('coldseal sign-in');
    await stranger.close();
  });

  const keyId = await test.step('the offered commands enrol the device and ship its log', async () => {
    await page.getByRole('link', { name: 'Enrol a device' }).click();
    await page.getByLabel('Log path').fill(LOG_NAME);
    await page.getByLabel('Device name').fill('web/01');
    await expect(button(page, 'Make the commands')).toBeDisabled();
    await page.getByLabel('Device name').fill('web-01');
    await button(page, 'Make the commands').click();
    await expect(page.getByText('Waiting for web-01 to enrol.')).toBeVisible();
    const printed = await bash(workspace, `${await copyable(page, 'commands')}\ncoldseal audit`);
    expect(printed).toContain('web-01: intact');
    await expect(page.getByText('70,000 entries arrived.')).toBeVisible();
    await page.getByRole('link', { name: 'Open web-01' }).click();
    await expect(verdict(page)).toHaveText('Intact');
    await expect(region(page, 'Verdict')).toContainText("The service's word");
    const shown = await copyable(page, 'key id');
    expect(printed).toContain(shown);
    return shown;
  });

  await test.step('an edit on disk turns the device red, at its umbrella and epoch', async () => {
    const files = service.archivedFiles('web-01');
    await expect(page.getByRole('table', { name: 'Segments' })).toContainText(
      relative(service.dataFolder, files[0]),
    );
    for (const file of files) await writeFile(file, edited(await readFile(file, 'utf8')));
    await button(page, 'Audit now').click();
    await expect(verdict(page)).toHaveText('Tampered');
    await expect(region(page, 'Findings').getByRole('button')).toContainText([WHERE]);
    await expect(button(page, 'Umbrella 0: Intact')).toBeVisible();
    await expect(button(page, 'Umbrella 1: Tampered')).toBeVisible();
    await expect(page.getByRole('button', { name: /^Epoch \d+: Tampered$/ })).toHaveAccessibleName(
      'Epoch 258: Tampered',
    );
  });

  await test.step('the map zooms to entries, by mouse, keyboard, finding and address', async () => {
    await button(page, 'Umbrella 0: Intact').click();
    await button(page, 'Epoch 0: Intact').click();
    await expect(entries(page)).toContainText(logLine(1));
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('Enter');
    await expect(entries(page).getByRole('listitem').first()).toHaveText(`257${logLine(257)}`);
    await page.reload();
    await expect(region(page, 'Epoch 1')).toContainText('signature proves these entries');

    await region(page, 'Findings').getByRole('button').click();
    await expect(page).toHaveURL(/umbrella=1&epoch=258$/);
    await expect(region(page, 'Epoch 258')).toContainText('These entries are unproven');
    await expect(entries(page)).toContainText('nothing happened here');
  });

  await test.step('the export gets the same verdict in the browser, which uploads nothing', async () => {
    await button(page, 'Export').click();
    const log = await download(page, page.getByRole('link', { name: 'web-01.log', exact: true }));
    const proof = await download(page, page.getByRole('link', { name: 'web-01.log.proof' }));
    expect([log.name, proof.name]).toEqual(['web-01.log', 'web-01.log.proof']);
    expect(log.buffer.equals(Buffer.from(edited(logText(LINES))))).toBe(true);
    expect(await copyable(page, 'command')).toBe(`coldseal verify --trust ${keyId} web-01.log`);

    await page.getByRole('link', { name: 'Verify page' }).click();
    await expect(page.getByRole('textbox', { name: 'Key id' })).toBeEmpty();
    const uploads = watchUploads(page);
    await verify(page, keyId, proof, log);
    await expect(verdict(page)).toHaveText('Tampered');
    await expect(region(page, 'Verdict')).toContainText('Verified in this browser');
    await expect(region(page, 'Findings').getByRole('button')).toContainText([WHERE]);
    await expect(entries(page)).toContainText('nothing happened here');
    expect(uploads).toEqual([]);
  });

  await test.step('signing out hides the fleet', async () => {
    await page.getByRole('link', { name: 'Fleet' }).click();
    await expect(page.getByRole('row', { name: /web-01/ })).toContainText('Tampered');
    await button(page, 'Sign out').click();
    await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
    await page.reload();
    await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  });
});
