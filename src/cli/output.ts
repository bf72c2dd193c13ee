import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CommandError } from './errors';
import { filesIn, isLitter } from './files';
import { isOurZip } from './scorm';
import type { SiteFiles } from './site';

/** Lists what a build wrote, which is all that the next one may replace or remove. */
const RECORD = '.daemonset-lab-files';

function write(path: string, content: Uint8Array | string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** The files of the earlier build in a folder. Refuses a folder where writing would destroy anything else. */
function earlierBuild(site: SiteFiles, out: string): string[] {
  if (!existsSync(out)) return [];
  if (!statSync(out).isDirectory()) throw new CommandError(`${out} is a file, and a site needs a folder.`);
  const record = join(out, RECORD);
  if (!existsSync(record)) {
    if (readdirSync(out).every(isLitter)) return [];
    throw new CommandError(`${out} is not empty, and is not an earlier build. Choose a new or empty folder.`);
  }
  const ours = new Set(readFileSync(record, 'utf8').split(/\r?\n/));
  const present = [...filesIn(out, isLitter)];
  const clash = present.find((path) => site.has(path) && !ours.has(path));
  if (clash) throw new CommandError(`${join(out, clash)} is not from an earlier build, and would be overwritten.`);
  return present.filter((path) => ours.has(path));
}

export function writeSite(site: SiteFiles, out: string): void {
  for (const path of earlierBuild(site, out)) rmSync(join(out, path));
  write(join(out, RECORD), [...site.keys()].join('\n'));
  for (const [path, content] of site) write(join(out, path), content);
}

/** Writes to `out`, or under `name` if that is a folder, and gives the path. */
export function writeZip(zip: Uint8Array, out: string, name: string): string {
  const isFolder = /[\\/]$/.test(out) || statSync(out, { throwIfNoEntry: false })?.isDirectory();
  const path = isFolder ? join(out, name) : out;
  if (existsSync(path) && !isOurZip(readFileSync(path)))
    throw new CommandError(`${path} exists, and is not an earlier SCORM zip of the lab. Choose another name.`);
  write(path, zip);
  return path;
}
