// Makes sure that the browser tests have their browsers, or fails: they are never skipped.
import { spawnSync } from 'node:child_process';
import { findChromium, findFirefox } from './find-browsers.js';

const asRoot = process.getuid?.() === 0 ? '' : 'sudo ';
const fromApt = (name) =>
  `${asRoot}apt-get update -qq && ${asRoot}env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${name}`;

ensure('Chromium', findChromium, [fromApt('chromium'), 'npx playwright install --no-shell chromium']);
ensure('Firefox', findFirefox, [fromApt('firefox-esr')]);

function ensure(name, find, installers) {
  for (const command of installers) {
    if (find()) return;
    console.log(`${name} was not found. Trying: ${command}`);
    spawnSync(command, { shell: true, stdio: 'inherit' });
  }
  if (find()) return;
  console.error(
    `The tests need ${name}. Install it, then put it on the PATH or name it in ${name.toUpperCase()}_PATH.`,
  );
  process.exit(1);
}
