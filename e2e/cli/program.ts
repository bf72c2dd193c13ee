import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test as base, type Page } from '@playwright/test';
import { LabPage } from '../support/lab-page';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const PROGRAM = join(ROOT, 'lib/main.js');

export interface Server {
  url: string;
  printed(): string;
  stop(): Promise<void>;
}

/** An empty folder to run commands in. */
export class Scratch {
  readonly folder = mkdtempSync(join(tmpdir(), 'daemonset-lab-'));
  private readonly servers: Server[] = [];

  path(name: string): string {
    return join(this.folder, name);
  }

  run(...args: string[]) {
    return spawnSync(process.execPath, [PROGRAM, ...args], { cwd: this.folder, encoding: 'utf8', timeout: 60_000 });
  }

  /** Gives what a line of shell printed, and fails unless it succeeds. */
  shell(line: string, cwd = this.folder): string {
    const { status, stdout, stderr } = spawnSync(line, { cwd, shell: true, encoding: 'utf8' });
    expect(status, `${line}\n${stdout}${stderr}`).toBe(0);
    return stdout;
  }

  serve(args: string): Promise<Server> {
    return this.start(`"${process.execPath}" "${PROGRAM}" ${args}`);
  }

  /** Runs a line of shell until it prints an address. */
  async start(line: string): Promise<Server> {
    // In a group of its own, so that stopping it also stops what npx has started.
    const child = spawn(line, { cwd: this.folder, shell: true, detached: true });
    const closed = once(child, 'close');
    let printed = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (printed += text));
    async function stop() {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid!);
      await closed;
    }
    const server = { url: '', printed: () => printed, stop };
    this.servers.push(server);
    await expect.poll(server.printed, { timeout: 30_000 }).toMatch(/http:\S+ /);
    return Object.assign(server, { url: /http:\S+/.exec(printed)![0] });
  }

  async remove(): Promise<void> {
    for (const server of this.servers) await server.stop();
    rmSync(this.folder, { recursive: true });
  }
}

export const test = base.extend<{ scratch: Scratch }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  scratch: async ({}, provide) => {
    const scratch = new Scratch();
    await provide(scratch);
    await scratch.remove();
  },
});

/** The lab at an address of its own, and not the suite's. */
export function labAt(page: Page, url: string): LabPage {
  const lab = new LabPage(page);
  lab.openAsNewcomer = async (lesson, step) => {
    await page.goto(new URL(`?lesson=${lesson}${step ? `&step=${step}` : ''}`, url).href);
    await lab.ready();
  };
  lab.fetchLesson = async (id) => (await fetch(new URL(`lessons/${id}.json`, url))).json();
  return lab;
}

export { expect };
