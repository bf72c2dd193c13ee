import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isImmutable, WORKER_FILE } from '../offline/release';
import { CommandError } from './errors';
import { filesIn, isLitter } from './files';
import { isOurZip } from './scorm';
import { PAGE, type SiteFiles } from './site';

/**
 * Lists what builds wrote, which is all that the next one may replace or remove.
 * After a tab, the line of an earlier release's asset says when it was superseded.
 */
const RECORD = '.daemonset-lab-files';

/** For this long, a page that was opened before a release can still load the rest of its code. */
const KEEP_OLD_ASSETS_MS = 24 * 60 * 60 * 1000;

interface Written {
  path: string;
  supersededAt?: string;
}

function write(path: string, content: Uint8Array | string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** The files of the earlier build in a folder. Refuses a folder where writing would destroy anything else. */
function earlierBuild(site: SiteFiles, out: string): Written[] {
  if (!existsSync(out)) return [];
  if (!statSync(out).isDirectory()) throw new CommandError(`${out} is a file, and a site needs a folder.`);
  const record = join(out, RECORD);
  if (!existsSync(record)) {
    if (readdirSync(out).every(isLitter)) return [];
    throw new CommandError(`${out} is not empty, and is not an earlier build. Choose a new or empty folder.`);
  }
  const lines = readFileSync(record, 'utf8').split(/\r?\n/);
  const ours = new Map(lines.map((line) => line.split('\t') as [string, string?]).map(([path, at]) => [path, at]));
  const present = [...filesIn(out, isLitter)];
  const clash = present.find((path) => site.has(path) && !ours.has(path));
  if (clash) throw new CommandError(`${join(out, clash)} is not from an earlier build, and would be overwritten.`);
  return present.filter((path) => ours.has(path)).map((path) => ({ path, supersededAt: ours.get(path) }));
}

export function writeSite(site: SiteFiles, out: string, now = new Date()): void {
  const kept: string[] = [];
  for (const { path, supersededAt = now.toISOString() } of earlierBuild(site, out)) {
    if (site.has(path)) continue;
    const isStillAskedFor = isImmutable(path) && now.getTime() - Date.parse(supersededAt) < KEEP_OLD_ASSETS_MS;
    if (isStillAskedFor) kept.push(`${path}\t${supersededAt}`);
    else rmSync(join(out, path));
  }
  write(join(out, RECORD), [...site.keys(), ...kept].join('\n'));
  // The folder may be being served, so the two files that name the others come last.
  const rank = (path: string): number => [PAGE, WORKER_FILE].indexOf(path);
  for (const [path, content] of [...site].sort(([a], [b]) => rank(a) - rank(b))) write(join(out, path), content);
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
