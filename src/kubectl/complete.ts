import { own } from '../base/json';
import { allContainers } from '../cluster/api/pod-resources';
import { findResource } from '../cluster/api/resources';
import { fieldOf, structOf } from '../cluster/api/schema';
import type { ApiReader } from '../cluster/api/types';
import type { Cluster } from '../cluster/cluster';
import type { core, KubeObject } from '../cluster/types';
import type { FileSystem } from '../sh/types';
import type { Command } from './command';
import { allCommands, COMMON_COMMANDS } from './commands';
import { CONNECTION_FLAGS } from './connection';
import { KubectlError } from './errors';
import { FlagError, ParsedFlags } from './flags/parse';
import {
  findCommand,
  flagsOf,
  nameOf,
  subcommandsOf,
  valueWhenAlone,
  type CommandSpec,
  type FlagSpec,
} from './flags/specs';
import { currentNamespace, readKubeconfig } from './kubeconfig';
import { labelPairs } from './printers/tables/column';

const FIXED_VALUES: Record<string, string[]> = {
  cascade: ['background', 'foreground', 'orphan'],
  'dry-run': ['client', 'none', 'server'],
  output: ['custom-columns=', 'go-template=', 'json', 'jsonpath=', 'name', 'wide', 'yaml'],
  profile: ['baseline', 'general', 'netadmin', 'restricted', 'sysadmin'],
  restart: ['Always', 'Never', 'OnFailure'],
  subresource: ['scale', 'status'],
  types: ['Normal', 'Warning'],
  validate: ['ignore', 'strict', 'warn'],
};
const PATCH_TYPES = ['json', 'merge', 'strategic'];
const WORKLOADS = ['daemonset', 'deployment'];

/** The kind that a name stands for, in verbs that take no type. */
const IMPLIED_TYPE: Record<string, string> = {
  cordon: 'node',
  drain: 'node',
  uncordon: 'node',
  'top node': 'node',
  attach: 'pod',
  debug: 'pod',
  exec: 'pod',
  'port-forward': 'pod',
  logs: 'pod',
  'top pod': 'pod',
};
const TAKES_ANY_TYPE = ['annotate', 'delete', 'describe', 'edit', 'get', 'label', 'patch', 'wait'];

/** A command line up to the word under the cursor. */
interface Line {
  commands: readonly Command[];
  api: ApiReader;
  fs: FileSystem;
  spec: CommandSpec;
  flags: ParsedFlags;
}

/** What the last of `words` could become. They are the words after `kubectl`, and the last may be empty. */
export async function completeKubectl(cluster: Cluster, fs: FileSystem, words: readonly string[]): Promise<string[]> {
  const typed = words.at(-1) ?? '';
  const commands = await allCommands().catch(() => COMMON_COMMANDS);
  try {
    const matches = candidates({ api: cluster.api, fs, commands }, words.slice(0, -1), typed).filter((word) =>
      word.startsWith(typed),
    );
    return [...new Set(matches)].sort();
  } catch (error) {
    if (error instanceof FlagError || error instanceof KubectlError) return [];
    throw error;
  }
}

function flagNamed(spec: CommandSpec, word: string | undefined): FlagSpec | undefined {
  return flagsOf(spec).find(({ name, shorthand }) => word === `--${name}` || (shorthand && word === `-${shorthand}`));
}

function flagAwaitingValue(spec: CommandSpec, word: string | undefined): FlagSpec | undefined {
  const flag = flagNamed(spec, word);
  return flag && valueWhenAlone(flag) === undefined ? flag : undefined;
}

function candidates(scene: Omit<Line, 'spec' | 'flags'>, before: string[], typed: string): string[] {
  if (before.includes('--')) return [];
  const pending = flagAwaitingValue(findCommand(before).spec, before.at(-1));
  const { spec, words } = findCommand(pending ? before.slice(0, -1) : before);
  const line = { ...scene, spec, flags: new ParsedFlags(flagsOf(spec), words) };
  if (pending) return flagValues(line, pending, typed);
  if (!typed.startsWith('-')) return [...verbs(line), ...operands(line, typed)];

  const [name, value] = typed.split(/=(.*)/s);
  if (value === undefined) {
    const honoured = [
      ...(line.commands.find(({ path }) => path === spec.path)?.flags ?? []),
      ...CONNECTION_FLAGS,
      'help',
    ];
    return flagsOf(spec).flatMap((flag) => (honoured.includes(flag.name) && !flag.deprecated ? `--${flag.name}` : []));
  }
  const flag = flagNamed(spec, name);
  return flag ? flagValues(line, flag, value).map((choice) => `${name}=${choice}`) : [];
}

function verbs({ commands, spec, flags }: Line): string[] {
  if (flags.args.length > 0) return [];
  const simulated = (sub: CommandSpec): boolean => commands.some(({ path }) => `${path} `.startsWith(`${sub.path} `));
  return subcommandsOf(spec).filter(simulated).map(nameOf);
}

function objectsOf({ api, fs, flags }: Line, type: string): KubeObject[] {
  const resource = findResource(type, api.resources());
  const namespace = flags.bool('all-namespaces') ? undefined : flags.string('namespace') || currentNamespace(fs);
  return resource?.simulated ? api.list(resource.kind, { namespace }) : [];
}

function namesOf(line: Line, type: string): string[] {
  return objectsOf(line, type).map(({ metadata }) => metadata.name);
}

/** Completes `TYPE/NAME`, once the slash is there. */
function slashed(line: Line, typed: string): string[] {
  const [type = ''] = typed.split('/');
  return namesOf(line, type).map((name) => `${type}/${name}`);
}

function contextNames({ fs }: Line): string[] {
  return readKubeconfig(fs).contexts.map(({ name }) => name);
}

function containerNames(line: Line): string[] {
  const [first = '', second] = line.flags.args;
  const [type = '', name] = first.includes('/') ? first.split('/') : second ? [first, second] : ['pod', first];
  const object = objectsOf(line, type).find(({ metadata }) => metadata.name === name);
  const spec = (object as { spec?: core.PodSpec & { template?: core.PodTemplateSpec } } | undefined)?.spec;
  return spec ? allContainers(spec.template?.spec ?? spec).map((container) => container.name) : [];
}

function flagValues(line: Line, { name, type }: FlagSpec, typed: string): string[] {
  const { path } = line.spec;
  if (type === 'bool') return ['false', 'true'];
  if (name === 'namespace') return namesOf(line, 'namespace');
  if (name === 'as')
    return objectsOf(line, 'sa').map(({ metadata }) => `system:serviceaccount:${metadata.namespace}:${metadata.name}`);
  if (name === 'context') return contextNames(line);
  if (name === 'container' || name === 'containers' || name === 'target') return containerNames(line);
  if (name === 'type' && path === 'patch') return PATCH_TYPES;
  if (name === 'sort-by' && path.startsWith('top')) return ['cpu', 'memory'];
  if (name === 'for' && path === 'events') return slashed(line, typed);
  if (name !== 'selector') return own(FIXED_VALUES, name) ?? [];
  const objects = objectsOf(line, IMPLIED_TYPE[path] ?? line.flags.args[0] ?? '');
  return objects.flatMap(({ metadata }) => labelPairs(metadata.labels));
}

/** Plurals, as kubectl offers them, so that `daemons` has one completion. */
function typeNames({ api }: Line): string[] {
  return api
    .resources()
    .filter(({ simulated }) => simulated)
    .map(({ plural }) => plural);
}

function fieldPaths(line: Line, typed: string): string[] {
  const [word = '', ...fields] = typed.split('.').slice(0, -1);
  if (word === '') return typeNames(line);
  const type = fields.reduce((outer: string | undefined, name) => fieldOf(outer, name)?.type, findResource(word)?.kind);
  return Object.keys(structOf(type)?.fields ?? {}).map((name) => [word, ...fields, name].join('.'));
}

function operands(line: Line, typed: string): string[] {
  const { path } = line.spec;
  const { args } = line.flags;
  const [type] = args;
  if (path === 'help') return subcommandsOf(findCommand(args).spec).map(nameOf);
  if (path === 'explain') return type === undefined ? fieldPaths(line, typed) : [];
  if (/^config \w+-contexts?$/.test(path)) return contextNames(line);
  if (path === 'cp') return namesOf(line, 'pod').map((name) => `${name}:`);
  if (path === 'debug' && type === undefined && !typed.includes('/')) return ['node/', ...namesOf(line, 'pod')];

  const implied = IMPLIED_TYPE[path];
  if (implied) return typed.includes('/') ? slashed(line, typed) : type === undefined ? namesOf(line, implied) : [];
  const types = TAKES_ANY_TYPE.includes(path) ? typeNames(line) : path === 'taint' ? ['node'] : WORKLOADS;
  if (types === WORKLOADS && !/^(rollout |set |scale$)/.test(path)) return [];
  if (typed.includes('/')) return slashed(line, typed);
  if (type === undefined) return types;
  const named = type.includes('/') || args.length > 1;
  if (named && path === 'set image') return containerNames(line).map((name) => `${name}=`);
  return type.includes('/') ? [] : namesOf(line, type).filter((name) => !args.includes(name));
}
