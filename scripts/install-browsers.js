// Makes sure that the browser tests have their browsers, or fails: they are never skipped.
import { spawnSync } from 'node:child_process';
import { findChromium, findFirefox } from './find-browsers.js';

const CANNOT_LOAD = 127;

const asRoot = process.getuid?.() === 0 ? '' : 'sudo ';
const fromApt = (name) =>
  `${asRoot}apt-get update -qq && ${asRoot}env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${name}`;

// Playwright tries five times, and by default waits 30 s each time for a network that does not answer.
process.env.PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT ??= '5000';

ensure('Chromium', findChromium, ['npx playwright install --no-shell chromium', fromApt('chromium')]);
// The download comes without the system's libraries that it needs.
if (process.platform === 'linux' && spawnSync(findChromium(), ['--version']).status === CANNOT_LOAD) {
  spawnSync('npx playwright install-deps chromium', { shell: true, stdio: 'inherit' });
}
// Playwright's Firefox is a patched one, and the test is of the browser that people have.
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
