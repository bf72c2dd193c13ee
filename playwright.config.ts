import { defineConfig } from '@playwright/test';
import { chromiumOptions } from './scripts/chromium.mjs';

const port = Number(process.env.E2E_PORT ?? 4180);
// A sub-path proves that the build makes no assumption about where it is hosted.
const baseURL = `http://127.0.0.1:${port}/courses/lab/`;

const firefox = process.env.E2E_FIREFOX;
// Each of the other browsers has one file of tests, which runs alone.
const other = firefox ? 'firefox' : process.env.E2E_WEBKIT && 'webkit';

// A test's page closes before V8's most optimised code pays for itself, so compiling that only slows the suite down.
const chromium = chromiumOptions();
chromium.args.push('--js-flags=--no-turbofan');

export default defineConfig({
  testDir: 'e2e',
  testMatch: `${other || '*'}.spec.ts`,
  testIgnore: other ? [] : ['firefox.spec.ts', 'webkit.spec.ts'],
  outputDir: process.env.E2E_OUTPUT ?? 'test-results',
  workers: other ? 1 : 2,
  fullyParallel: true,
  retries: 0,
  forbidOnly: !!process.env.CI,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    baseURL,
    viewport: { width: 1280, height: 650 },
    serviceWorkers: 'block',
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    launchOptions: firefox ? { executablePath: firefox } : chromium,
    ...(firefox && { browserName: 'firefox', channel: 'moz-firefox' }),
  },
  webServer: {
    command: `node e2e/support/static-server.mjs "${process.env.E2E_DIST ?? 'dist'}" ${baseURL}`,
    url: baseURL,
  },
});
