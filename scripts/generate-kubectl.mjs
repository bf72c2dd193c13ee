// Writes kubectl's table of commands and flags, and its help texts, from the `kubectl` on PATH.
// It needs no cluster. Usage: node scripts/generate-kubectl.mjs
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const OUT = new URL('../src/kubectl/generated/', import.meta.url);

// What the help does not show.
const NO_VALUE = { 'dry-run': 'unchanged', validate: 'strict', cascade: 'background' };
const NEVER_SPLIT = new Set([
  'annotation',
  'annotations',
  'as-group',
  'audience',
  'env',
  'exec-env',
  'from-literal',
  'group',
  'prune-allowlist',
  'resource-name',
  'rule',
  'serviceaccount',
  'user',
]);
const INT32 = ['create deployment --port', 'create deployment --replicas', 'create priorityclass --value'];
const REQUIRED = {
  autoscale: ['max'],
  'create clusterrolebinding': ['clusterrole'],
  'create cronjob': ['image', 'schedule'],
  'create deployment': ['image'],
  'create service externalname': ['external-name'],
  run: ['image'],
  scale: ['replicas'],
};
const RECORDING = [
  'annotate',
  'apply',
  'apply edit-last-applied',
  'autoscale',
  'create',
  'edit',
  'expose',
  'label',
  'patch',
  'replace',
  'run',
  'scale',
  'set image',
  'set resources',
  'set selector',
  'set serviceaccount',
];
const RECORD = { name: 'record', type: 'bool', default: 'false', deprecated: '--record will be removed in the future' };

// A PATH of its own keeps this machine's plugins out of the help.
const bin = mkdtempSync(join(tmpdir(), 'kubectl-'));
symlinkSync(execFileSync('sh', ['-c', 'command -v kubectl'], { encoding: 'utf8' }).trim(), join(bin, 'kubectl'));
const kubectl = (...args) =>
  execFileSync('kubectl', args, { encoding: 'utf8', env: { PATH: bin, HOME: '/home/learner' } });

function typeOf(path, name, shown) {
  if (shown === 'true' || shown === 'false') return 'bool';
  if (shown.startsWith('[')) return NEVER_SPLIT.has(name) ? 'array' : 'slice';
  if (/^-?\d+$/.test(shown)) return INT32.includes(`${path} --${name}`) ? 'int32' : 'int';
  return /^\d+[a-z]/.test(shown) ? 'duration' : 'string';
}

function flagsIn(path, help) {
  return [...help.matchAll(/^ {4}(?:-(\w), )?--([\w-]+)=(.*):$/gm)].map(([, shorthand, name, shown]) => ({
    name,
    shorthand,
    type: typeOf(path, name, shown),
    default: shown.replace(/^['[](.*)['\]]$/, '$1'),
    noValue: shown.startsWith("'") ? NO_VALUE[name] : undefined,
    required: REQUIRED[path]?.includes(name) || undefined,
  }));
}

const commands = [];
const helps = {};

function visit(words) {
  const path = words.join(' ');
  const help = (helps[path] = path === 'options' ? kubectl(path) : kubectl(...words, '--help'));
  const aliases = /^Aliases:\n(.*)/m.exec(help)?.[1].split(', ').slice(1) ?? [];
  const flags = flagsIn(path, path === '' ? kubectl('options') : path === 'options' ? '' : help);
  commands.push({ path, aliases, flags: RECORDING.includes(path) ? [...flags, RECORD] : flags });
  for (const [, section] of help.matchAll(/^(?:[A-Z][\w ]* )?Commands.*:\n((?: {2}\S.*\n)+)/gm))
    for (const [, name] of section.matchAll(/^ {2}(\S+)/gm)) visit([...words, name]);
}

visit([]);
visit(['options']);
visit(['help']);
rmSync(bin, { recursive: true });

writeFileSync(new URL('commands.json', OUT), `[\n${commands.map((row) => JSON.stringify(row)).join(',\n')}\n]\n`);
writeFileSync(new URL('help.json', OUT), `${JSON.stringify(helps, null, 1)}\n`);
