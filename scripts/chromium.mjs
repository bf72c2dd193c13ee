// Finds the browser for the tests. Run as a program, it installs one where there is none.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

export function findOnPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** CHROME_PATH, or else an installed Chrome or Chromium. */
export function findChromium() {
  return process.env.CHROME_PATH || findOnPath(NAMES) || [...USUAL_PLACES, chromium.executablePath()].find(existsSync);
}

export function installDebianPackage(name) {
  const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
  const install = `${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${name}`;
  execSync(`${sudo}apt-get update -qq && ${install}`, { stdio: 'inherit' });
}

if (process.argv[1] === fileURLToPath(import.meta.url) && !findChromium()) {
  // Ubuntu's package of that name is only a pointer to a snap.
  const isDebian = existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release');
  if (isDebian) installDebianPackage('chromium');
  else execSync('npx playwright install chromium', { stdio: 'inherit' });
}
