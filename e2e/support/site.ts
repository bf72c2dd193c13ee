import { spawn } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { type Browser, chromium } from '@playwright/test';
import { chromiumOptions } from '../../scripts/chromium.mjs';

export const DIST = process.env.E2E_DIST ?? 'dist';
const BASE_URL = `http://127.0.0.1:${process.env.E2E_PORT ?? 4181}/lab/`;

export const CONTEXT = { baseURL: BASE_URL, viewport: { width: 1280, height: 650 }, serviceWorkers: 'block' } as const;

/** Serves the built site and opens a browser, for scripts that run outside Playwright's test runner. */
export async function withSite<T>(work: (browser: Browser) => Promise<T>): Promise<T> {
  const server = spawn(process.execPath, ['e2e/support/static-server.mjs', DIST, BASE_URL], { stdio: 'inherit' });
  const browser = await chromium.launch(chromiumOptions());
  try {
    while (server.exitCode === null && !(await fetch(BASE_URL).catch(() => undefined))) await setTimeout(50);
    return await work(browser);
  } finally {
    await browser.close();
    server.kill();
  }
}
