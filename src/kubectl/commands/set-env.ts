import { allContainers } from '../../cluster/api/pod-resources';
import { quote } from '../../cluster/go-format';
import { isKind, type core } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { KubectlError, throwAll } from '../errors';
import { matchesWildcards } from '../manifests/files';
import type { ManifestObject } from '../manifests/parse';
import { outputFormat } from '../printers/print';
import { storedResource } from '../resource-names';
import { runQuery } from '../targets';
import { findSubjects, hasFiles, pluralName, refuseAllWithSelector } from '../writing/objects';
import { checkVariableName, NO_RESOURCES, splitChanges, splitPair } from '../writing/pairs';
import { noteUnchanged, podSpecOf, sendChange, SET_FLAGS, typed } from '../writing/templates';
import { Writer } from '../writing/writer';

export const setEnv: Command = {
  path: 'set env',
  flags: [...SET_FLAGS, 'containers', 'env', 'from', 'keys', 'list', 'overwrite', 'prefix'],
  async run(call) {
    const { flags, proc } = call;
    refuseAllWithSelector(call);
    const { resources, changes } = splitChanges(call.args, 'environment', (word) => /.=|-$/s.test(word));
    const writer = new Writer(call);
    if (resources.length === 0 && !hasFiles(call)) throw new KubectlError(NO_RESOURCES);
    if (flags.bool('list') && outputFormat(call))
      throw new KubectlError('--list and --output may not be specified together');
    if (flags.has('keys') && !flags.string('from'))
      throw new KubectlError('when specifying --keys, a configmap or secret must be provided with --from');
    const { set, remove } = await parseChanges(call, [...flags.list('env'), ...changes]);
    const variables = [...set, ...referencedVariables(writer)].map((variable) => ({
      ...variable,
      name: flags.string('prefix') + variable.name,
    }));
    const { objects, errors } = await findSubjects(call, resources);
    throwAll(errors);

    const update = (object: ManifestObject): core.Container[] => {
      const pattern = flags.string('containers');
      const containers = allContainers(podSpecOf(call, object)).filter(({ name }) => matchesWildcards(pattern, name));
      if (containers.length === 0)
        writer.warn(`${object.kind}/${object.metadata.name} does not have any containers matching ${quote(pattern)}`);
      for (const container of containers) {
        const clash = container.env?.find((old) =>
          variables.some(({ name, value }) => name === old.name && value !== old.value),
        );
        if (clash && !flags.bool('overwrite'))
          throw new KubectlError(
            `error: ${pluralName(call, object)} '${clash.name}' already has a value (${clash.value ?? ''}), and --overwrite is false`,
          );
        const byName = new Map([...(container.env ?? []), ...variables].map((variable) => [variable.name, variable]));
        container.env = [...byName.values()].filter(({ name }) => !remove.includes(name));
        if (container.env.length === 0) delete container.env;
      }
      return containers;
    };
    const failures = await writer.each(objects, (object) => {
      if (flags.bool('list'))
        return proc.stdout.write(
          update(typed(object))
            .map((container) => listing(object, container))
            .join(''),
        );
      const failure = 'failed to patch env update to pod template: ';
      sendChange(writer, object, {
        operation: 'env updated',
        failure,
        edit: update,
        unchanged: () => noteUnchanged(writer, object),
      });
    });
    throwAll(failures);
  },
};

function literal(word: string): core.EnvVar {
  const [name, value] = splitPair(word);
  return value ? { name, value } : { name };
}

async function parseChanges({ proc }: Invocation, words: string[]): Promise<{ set: core.EnvVar[]; remove: string[] }> {
  const set: core.EnvVar[] = [];
  const remove: string[] = [];
  for (const word of words) {
    if (word === '-') {
      const lines = (await proc.stdin.readAll()).split(/\r?\n/).map((line) => line.replace(/#.*/, ''));
      for (const line of lines) if (line.includes('=')) set.push(literal(line));
    } else if (word.includes('=')) {
      checkVariableName(literal(word).name);
      set.push(literal(word));
    } else if (word.endsWith('-')) remove.push(word.slice(0, -1));
    else throw new KubectlError(`unknown environment variable: ${word}`);
  }
  if (set.some(({ name }) => remove.includes(name)))
    throw new KubectlError('can not both modify and remove the same environment variable in the same command');
  return { set, remove };
}

/** `--from`: a variable for each key of a ConfigMap or Secret. */
function referencedVariables(writer: Writer): core.EnvVar[] {
  const { call } = writer;
  if (!call.flags.string('from')) return [];
  const [type = '', name] = call.flags.string('from').split('/');
  const resource = storedResource(type);
  if (name === undefined) throw new KubectlError('resource(s) were provided, but no name was specified');
  const [source] = runQuery(call, { resource, namespace: call.namespace, name });
  if (!source || !(isKind(source, 'ConfigMap') || isKind(source, 'Secret')))
    throw new KubectlError('unsupported resource specified in --from');
  const keys = Object.keys(source.data ?? {}).filter(
    (key) => !call.flags.has('keys') || call.flags.list('keys').includes(key),
  );
  return keys.map((key) => {
    const variable = key.replace(/\W/g, '_').toUpperCase();
    if (variable !== key) writer.warn(`key ${key} transferred to ${variable}`);
    return {
      name: variable,
      valueFrom: { [source.kind === 'Secret' ? 'secretKeyRef' : 'configMapKeyRef']: { name, key } },
    };
  });
}

function listing({ kind, metadata }: ManifestObject, { name, env = [] }: core.Container): string {
  const lines = env.map((variable) =>
    variable.valueFrom
      ? `# ${variable.name} from ${origin(variable.valueFrom)}\n`
      : `${variable.name}=${variable.value ?? ''}\n`,
  );
  return `# ${kind} ${metadata.name}, container ${name}\n${lines.join('')}`;
}

function origin({ configMapKeyRef, secretKeyRef, fieldRef, resourceFieldRef }: core.EnvVarSource): string {
  if (configMapKeyRef) return `configmap ${configMapKeyRef.name}, key ${configMapKeyRef.key}`;
  if (secretKeyRef) return `secret ${secretKeyRef.name}, key ${secretKeyRef.key}`;
  if (fieldRef) return `field path ${fieldRef.fieldPath}`;
  if (!resourceFieldRef) return 'invalid valueFrom';
  return `resource field ${[resourceFieldRef.containerName, resourceFieldRef.resource].filter(Boolean).join('/')}`;
}
