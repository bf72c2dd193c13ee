import { Table } from '../base/table';
import { MemoryFileSystem } from './files';
import { Kernel } from './kernel';
import { standardPrograms } from './programs';
import type { Machine, ProcessHandle, SpawnOptions } from './types';

export const START = Date.UTC(2026, 0, 2, 3, 4, 5);

/** A machine and a clock, for testing the shell without a cluster. */
export class Bench {
  now = START;
  stdout = '';
  stderr = '';
  readonly kernel = new Kernel(() => this.now);
  readonly machine: Machine;

  constructor(flavor: Machine['flavor'] = 'bash') {
    const fs = new MemoryFileSystem(new Table(), () => this.now);
    for (const path of ['/home', '/tmp']) fs.makeDirectory(path);
    this.machine = { hostname: 'bench', flavor, user: { uid: 0, gid: 0 }, fs, programs: standardPrograms(flavor) };
  }

  get elapsed(): number {
    return this.now - START;
  }

  spawn(argv: string[], options?: Partial<SpawnOptions>): ProcessHandle {
    return this.kernel.spawn(argv, {
      machine: this.machine,
      env: new Map([['HOME', '/home']]),
      cwd: '/home',
      stdout: { isTerminal: false, write: (text) => (this.stdout += text) },
      stderr: { isTerminal: false, write: (text) => (this.stderr += text) },
      ...options,
    });
  }

  start(script: string, options?: Partial<SpawnOptions>): ProcessHandle {
    return this.spawn([this.machine.flavor === 'bash' ? 'bash' : 'sh', '-c', script], options);
  }

  /** Runs for `ms`, or only until a process has ended. */
  async advance(ms: number, until?: ProcessHandle): Promise<void> {
    const deadline = this.now + ms;
    while (until?.exitCode === undefined && this.kernel.nextWake() <= deadline) {
      this.now = Math.max(this.now, this.kernel.nextWake());
      await this.kernel.run();
    }
    if (until?.exitCode === undefined) this.now = deadline;
  }

  async run(script: string): Promise<{ stdout: string; stderr: string; exitCode: number | undefined }> {
    const process = this.start(script);
    await this.advance(3_600_000, process);
    return { stdout: this.stdout, stderr: this.stderr, exitCode: process.exitCode };
  }
}
