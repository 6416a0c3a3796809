import { build, install } from './steps.js';

install();
build();
// In this process, so that signals reach the service.
process.argv.splice(2, 0, 'serve');
await import('../apps/cli/bin/coldseal.js');
