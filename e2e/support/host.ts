import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import type { FrameLocator } from '@playwright/test';
import { expect, test as base } from './test';
import { showEverything, waitForLab } from './waiting';

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** A course's site, on another origin and site than the lab's. */
export interface Host {
  origin: string;
  files: Map<string, string | Uint8Array>;
  /** Opens a page with this body. It keeps every message that it is sent in `window.heard`. */
  show(body: string): Promise<void>;
  heard(): Promise<Record<string, unknown>[]>;
}

export const test = base.extend<{ host: Host }>({
  host: async ({ lab: { page } }, use) => {
    const files: Host['files'] = new Map();
    const server = createServer((request, response) => {
      const path = new URL(request.url!, 'http://localhost').pathname.slice(1);
      response.writeHead(files.has(path) ? 200 : 404, { 'content-type': TYPES[extname(path)] ?? 'application/json' });
      response.end(files.get(path));
    });
    await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
    const origin = `http://localhost:${(server.address() as AddressInfo).port}`;
    await use({
      origin,
      files,
      async show(body) {
        const listener = `<script>heard = []; addEventListener('message', ({ data }) => heard.push(data))</script>`;
        files.set('page.html', `<!doctype html><meta charset="utf-8"><title>Course</title>${listener}<body>${body}`);
        await page.goto(`${origin}/page.html`);
      },
      heard: () => page.evaluate('heard'),
    });
    server.closeAllConnections();
    server.close();
  },
});

/** Types a command in an embedded lab, and gives what it printed. */
export async function runIn(frame: FrameLocator, command: string): Promise<string> {
  await waitForLab(frame);
  await showEverything(frame);
  const entries = frame.getByRole('log').locator('.entry[data-exit-code]:has(.entry-command)');
  const entry = entries.nth(await entries.count());
  const input = frame.getByRole('textbox', { name: 'Command', exact: true });
  await input.fill(command);
  await input.press('Enter');
  await expect(entry).toBeVisible();
  return (await entry.locator('pre').allTextContents()).join('');
}
