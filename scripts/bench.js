import { build, findChromium, install, run, tool } from './steps.js';

install();
build();
tool('tsc', ['-b', 'e2e']);
run(process.execPath, ['e2e/dist/bench/main.js', ...process.argv.slice(2)], {
  COLDSEAL_CHROMIUM: findChromium() ?? '',
});
