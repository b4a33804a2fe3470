import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium } from '@playwright/test';

/** The CHROMIUM_PATH setting, else one on the PATH, else Playwright's own download. */
export function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
  return find('CHROMIUM_PATH', names, chromium.executablePath());
}

/** The FIREFOX_PATH setting, else one on the PATH, else the usual place on a Mac. */
export function findFirefox() {
  return find('FIREFOX_PATH', ['firefox-esr', 'firefox'], '/Applications/Firefox.app/Contents/MacOS/firefox');
}

function find(variable, names, otherwise) {
  const setting = process.env[variable];
  if (setting) {
    if (!existsSync(setting)) throw new Error(`${variable} names ${setting}, which does not exist.`);
    return setting;
  }
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  const onPath = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return [...onPath, otherwise].find((file) => existsSync(file));
}
