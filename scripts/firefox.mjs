// Runs the smoke test in an installed Firefox, which Playwright drives over WebDriver BiDi. On Debian it installs one.
import { execSync } from 'node:child_process';
import { findOnPath, installDebianPackage } from './chromium.mjs';

const find = () => process.env.FIREFOX_PATH || findOnPath(['firefox-esr', 'firefox']);
if (!find()) installDebianPackage('firefox-esr');
execSync('npx playwright test', { stdio: 'inherit', env: { ...process.env, E2E_FIREFOX: find() } });
