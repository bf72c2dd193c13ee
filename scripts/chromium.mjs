// Finds the browser for the tests. Run as a program, it installs one where there is none.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';

// The headless shell comes first, since it opens a page for a third less work.
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
];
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
function findChromium() {
  return process.env.CHROME_PATH || findOnPath(NAMES) || [...USUAL_PLACES, chromium.executablePath()].find(existsSync);
}

/** An emulated GPU, and the address bar's hidden pages in each new window, would cost more than the tests do. */
export function chromiumOptions() {
  const unwanted = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup'];
  // This list takes the place of Playwright's, so it repeats the entries that affect loading and input.
  unwanted.push('HttpsUpgrades', 'PaintHolding', 'Translate', 'MediaRouter', 'OptimizationHints', 'AimEnabled');
  return { executablePath: findChromium(), args: ['--disable-gpu', `--disable-features=${unwanted.join()}`] };
}

export function installDebianPackage(name) {
  const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
  const install = `${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${name}`;
  execSync(`${sudo}apt-get update -qq && ${install}`, { stdio: 'inherit' });
}

if (process.argv[1] === fileURLToPath(import.meta.url) && !findChromium()) {
  // Ubuntu's package of that name is only a pointer to a snap.
  const isDebian = existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release');
  if (isDebian) installDebianPackage('chromium-headless-shell');
  else execSync('npx playwright install chromium', { stdio: 'inherit' });
}
