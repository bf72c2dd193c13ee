// Runs the smoke test in an installed Firefox, which Playwright drives over WebDriver BiDi. On Debian it installs one.
// Playwright is held at 1.64 for this: later versions send a command that Firefox ESR 153 does not know.
import { spawnSync } from 'node:child_process';
import { findOnPath, installDebianPackage } from './chromium.mjs';

const find = () => process.env.FIREFOX_PATH || findOnPath(['firefox-esr', 'firefox']);
if (!find()) installDebianPackage('firefox-esr');
const env = { ...process.env, E2E_FIREFOX: find() };
process.exitCode = spawnSync('npx playwright test', { stdio: 'inherit', shell: true, env }).status ?? 1;
