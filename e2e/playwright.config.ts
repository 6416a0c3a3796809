import { defineConfig } from '@playwright/test';
import { CHROMIUM_FLAGS } from './support/chromium.js';

export default defineConfig({
  testDir: 'browser',
  outputDir: '../test-results',
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.COLDSEAL_CHROMIUM,
      args: CHROMIUM_FLAGS,
    },
  },
});
