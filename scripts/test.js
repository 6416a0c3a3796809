import { build, findChromium, install, tool } from './steps.js';
import { skippedParts } from './toolchains.js';

const skipped = skippedParts().map((part) => `Skipped ${part}.`);
if (process.argv.includes('--no-skips') && skipped.length > 0) {
  console.error(skipped.join('\n'));
  process.exit(1);
}

install();
build();
tool('vitest', ['run']);
const chromium = findChromium();
if (chromium) tool('playwright', ['test', '-c', 'e2e/playwright.config.ts'], { COLDSEAL_CHROMIUM: chromium });
console.log(`\n${skipped.join('\n') || 'Nothing was skipped for lack of a toolchain.'}`);
