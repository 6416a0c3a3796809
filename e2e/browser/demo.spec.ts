import { expect, test } from './fixtures.js';
import { button, entries, region, verdict } from './pages.js';

const WORST_FIRST = ['Tampered', 'Incomplete', 'Intact'];

test('the demo fleet loads, is marked, sorts worst first and is removed', async ({ page, service }) => {
  await page.goto(service.signInLink);
  await button(page, 'Load the demo fleet').click();
  await expect(region(page, 'Demo fleet')).toBeVisible({ timeout: 90_000 });

  const rows = page.getByRole('table', { name: 'Devices' }).locator('tbody tr');
  const statuses = await rows.locator('td:first-child').allInnerTexts();
  expect(statuses.filter((status, index) => status !== statuses[index - 1])).toEqual(WORST_FIRST);
  await expect(rows.getByText('Demo', { exact: true })).toHaveCount(statuses.length);

  await test.step('filters live in the address', async () => {
    await region(page, 'Summary')
      .getByRole('button', { name: /Incomplete/ })
      .click();
    await page.getByRole('searchbox').pressSequentially('no-such-device');
    await expect(page).toHaveURL('/?status=incomplete&search=no-such-device');
    await page.reload();
    await expect(page.getByText('No device matches')).toBeVisible();
    await button(page, 'Clear the filters').click();
    await expect(rows).toHaveCount(statuses.length);
  });

  await test.step('a tampered device opens on its damage', async () => {
    await rows.first().getByRole('link').click();
    await expect(verdict(page)).toHaveText('Tampered');
    await expect(entries(page)).toHaveAttribute('data-state', 'tampered');
    await page.goBack();
  });

  await test.step('a gap shows on the map', async () => {
    await rows.filter({ hasText: 'Incomplete' }).first().getByRole('link').click();
    await expect(button(page, 'Gap: Incomplete')).toHaveAttribute('aria-pressed', 'true');
    await page.goBack();
  });

  await button(page, 'Remove the demo fleet').click();
  await expect(page.getByRole('heading', { name: 'No devices yet' })).toBeVisible();
});

test('a page says so when the service stops answering', async ({ page, service }) => {
  await page.goto(service.signInLink);
  await expect(page.getByRole('heading', { name: 'No devices yet' })).toBeVisible();
  await service.stop();
  await expect(page.getByRole('alert')).toContainText('may be out of date');
});
