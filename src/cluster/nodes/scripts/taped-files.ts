import { MountedFileSystem } from '../../../sh/files';
import type { Layout } from '../../../sh/fs/mounted';
import type { FileEntry } from '../../../sh/types';
import type { Recorder } from './types';

/** A container's files. Every read and write by a script goes through its tape. */
export class TapedFileSystem extends MountedFileSystem {
  constructor(
    layout: Layout,
    private readonly recorder: Recorder,
  ) {
    super(layout);
  }

  override stat(path: string, options?: { follow: false }): FileEntry | undefined {
    return this.recorder.observe(`${options ? 'lstat' : 'stat'} ${path}`, () => super.stat(path, options));
  }

  override read(path: string): string {
    return this.recorder.observe(`read ${path}`, () => super.read(path));
  }

  override list(path: string): string[] {
    return [...this.recorder.observe(`list ${path}`, () => super.list(path))];
  }

  override write(path: string, text: string, options?: { append?: boolean }): void {
    this.recorder.perform(`write ${path}`, () => super.write(path, text, options));
  }

  override makeDirectory(path: string, options?: { parents?: boolean }): void {
    this.recorder.perform(`mkdir ${path}`, () => super.makeDirectory(path, options));
  }

  override link(path: string, target: string): void {
    this.recorder.perform(`link ${path}`, () => super.link(path, target));
  }

  override changeMode(path: string, mode: number): void {
    this.recorder.perform(`chmod ${path}`, () => super.changeMode(path, mode));
  }

  override remove(path: string, options?: { recursive?: boolean }): void {
    this.recorder.perform(`remove ${path}`, () => super.remove(path, options));
  }
}
