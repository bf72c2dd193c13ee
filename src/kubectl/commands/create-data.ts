import { configKey } from '../../cluster/api/validation/names';
import { quote } from '../../cluster/go-format';
import { baseName, resolvePath } from '../../sh/paths';
import { toBytes } from '../../sh/text/bytes';
import type { Process } from '../../sh/types';
import type { Invocation } from '../command';
import { KubectlError } from '../errors';
import { readFile } from '../files';
import { typeAt } from '../manifests/files';
import { generator } from '../writing/generate';
import { checkVariableName, splitPair } from '../writing/pairs';

type Entry = [key: string, value: string];

const SOURCE_FLAGS = ['from-env-file', 'from-file', 'from-literal'];

export const createConfigMap = generator({
  path: 'configmap',
  flags: SOURCE_FLAGS,
  failure: 'configmap:',
  build(name, call) {
    const data = new Map<string, string>();
    for (const [key, value] of readSources(call)) {
      const problems = configKey(key);
      if (problems.length > 0)
        throw new KubectlError(`${quote(key)} is not a valid key name for a ConfigMap: ${problems.join(',')}`);
      if (data.has(key))
        throw new KubectlError(
          `cannot add key ${quote(key)}, another key by that name already exists in Data for ConfigMap ${quote(name)}`,
        );
      data.set(key, value);
    }
    return { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data: Object.fromEntries(data) };
  },
});

export const createSecret = generator({
  path: 'secret generic',
  flags: [...SOURCE_FLAGS, 'type'],
  failure: 'secret',
  build(name, call) {
    const data = new Map<string, string>();
    for (const [key, value] of readSources(call)) {
      const problems = configKey(key);
      if (problems.length > 0)
        throw new KubectlError(`${quote(key)} is not valid key name for a Secret ${problems.join(';')}`);
      if (data.has(key)) throw new KubectlError(`cannot add key ${key}, another key by that name already exists`);
      data.set(key, btoa(toBytes(value)));
    }
    return {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name },
      type: call.flags.string('type'),
      data: Object.fromEntries(data),
    };
  },
});

function readSources({ flags, proc }: Invocation): Entry[] {
  if (flags.has('from-env-file') && (flags.has('from-file') || flags.has('from-literal')))
    throw new KubectlError('from-env-file cannot be combined with from-file or from-literal');
  return [
    ...flags.list('from-file').flatMap((source) => fromFile(proc, source)),
    ...flags.list('from-literal').map(fromLiteral),
    ...flags.list('from-env-file').flatMap((path) => fromEnvFile(proc, path)),
  ];
}

function fromLiteral(source: string): Entry {
  if (source.indexOf('=') < 1) throw new KubectlError(`invalid literal source ${source}, expected key=value`);
  return splitPair(source);
}

/** `PATH` or `KEY=PATH`. A folder gives one entry for each of its files. */
function fromFile(proc: Process, source: string): Entry[] {
  const [key, path] = source.includes('=') ? splitPair(source) : [baseName(source), source];
  if (path.includes('=')) throw new KubectlError("key names or file paths cannot contain '='");
  if (source.startsWith('=')) throw new KubectlError(`key name for file path ${path} missing`);
  if (!path) throw new KubectlError(`file path for key name ${key} missing`);
  if (existingType(proc, path) !== 'directory') return [[key, readFile(proc.fs, proc.cwd, path)]];
  if (path !== source) throw new KubectlError('cannot give a key name for a directory path');
  const names = proc.fs.list(resolvePath(proc.cwd, path)).filter((name) => typeAt(proc, `${path}/${name}`) === 'file');
  return names.map((name) => [name, readFile(proc.fs, proc.cwd, `${path}/${name}`)]);
}

/** A name without a value takes it from kubectl's own environment. */
function fromEnvFile(proc: Process, path: string): Entry[] {
  if (existingType(proc, path) === 'directory') throw new KubectlError('env config file cannot be a directory');
  const lines = readFile(proc.fs, proc.cwd, path)
    .split(/\r?\n/)
    .map((line) => line.trimStart());
  return lines
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => {
      const [key, value] = splitPair(line);
      checkVariableName(key);
      return [key, line.includes('=') ? value : (proc.env.get(key) ?? '')];
    });
}

function existingType(proc: Process, path: string): string {
  const type = typeAt(proc, path);
  if (!type) throw new KubectlError(`error reading ${path}: no such file or directory`);
  return type;
}
