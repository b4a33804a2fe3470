// Makes sure that the browser tests have a Chromium, or fails: they are never skipped.
import { spawnSync } from 'node:child_process';
import { findChromium } from './find-chromium.js';

const asRoot = process.getuid?.() === 0 ? '' : 'sudo ';
const INSTALLERS = [
  'npx playwright install --no-shell chromium',
  `${asRoot}apt-get update -qq && ${asRoot}env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium`,
];

for (const command of INSTALLERS) {
  if (findChromium()) break;
  console.log(`Chromium was not found. Trying: ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit' });
}

if (!findChromium()) {
  console.error('The browser tests need Chromium. Install it, then put it on the PATH or name it in CHROMIUM_PATH.');
  process.exit(1);
}
