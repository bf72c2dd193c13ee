/// <reference types="node" />
import { fork, type ChildProcess } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import type { Trials } from './trials';

const HEAP_MEGABYTES = 512;

/** The engine in a process of its own, so that running out of memory or time fails one trial and nothing else. */
export class Capped {
  private readonly folder = mkdtempSync(join(tmpdir(), 'daemonset-lab-'));
  private readonly program = join(this.folder, 'trials.mjs');
  private built: Promise<unknown> | undefined;
  private child: ChildProcess | undefined;

  /** `patience` is the milliseconds that one step may take. */
  constructor(private readonly patience = 60_000) {}

  async try<N extends keyof Trials>(name: N, input: Parameters<Trials[N]>[0]): Promise<Awaited<ReturnType<Trials[N]>>> {
    const child = this.child ?? (await this.start());
    child.send({ name, input });
    return this.answer(child, this.patience);
  }

  close(): void {
    this.child?.kill('SIGKILL');
    rmSync(this.folder, { recursive: true, force: true });
  }

  private async start(): Promise<ChildProcess> {
    await (this.built ??= build({
      entryPoints: ['e2e/limits/trials.ts'],
      outfile: this.program,
      bundle: true,
      format: 'esm',
      platform: 'node',
      mainFields: ['module', 'main'],
      banner: { js: "import { createRequire as from_ } from 'node:module'; const require = from_(import.meta.url);" },
    }));
    const child = fork(this.program, { execArgv: [`--max-old-space-size=${HEAP_MEGABYTES}`], silent: true });
    await this.answer(child, 100_000);
    return (this.child = child);
  }

  private answer<T>(child: ChildProcess, patience: number): Promise<T> {
    let log = '';
    child.stderr!.on('data', (text) => (log += text));
    const timer = setTimeout(() => {
      log = `silent for ${patience / 1000} s`;
      child.kill('SIGKILL');
    }, patience);
    return new Promise<T>((resolve, reject) => {
      child.on('message', (message: 'beat' | { value: T; fault?: string }) => {
        if (message === 'beat') timer.refresh();
        else if (message.fault) reject(new Error(message.fault));
        else resolve(message.value);
      });
      child.on('close', () => {
        this.child = undefined;
        reject(new Error(/heap out of memory/.test(log) ? `more than ${HEAP_MEGABYTES} MB of heap` : log));
      });
    }).finally(() => {
      clearTimeout(timer);
      child.stderr!.removeAllListeners('data');
      child.removeAllListeners('message').removeAllListeners('close');
    });
  }
}
