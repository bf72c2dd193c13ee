// Runs the smoke test in WebKitGTK, which has Safari's engine, on a virtual display. On Debian it installs both.
// selenium-webdriver is held at 4.46 for this: later versions need Node 22.
import { spawnSync } from 'node:child_process';
import { findOnPath, installDebianPackage } from './chromium.mjs';

const find = () => findOnPath(['WebKitWebDriver']);
if (!find() || !findOnPath(['xvfb-run'])) installDebianPackage('webkit2gtk-driver xvfb xauth');
const env = { ...process.env, E2E_WEBKIT: find() };
const command = ['-a', '-s', '-screen 0 1400x1100x24', 'npx', 'playwright', 'test', ...process.argv.slice(2)];
process.exitCode = spawnSync('xvfb-run', command, { stdio: 'inherit', env }).status ?? 1;
