// What a file's objects need before their Pods can start, and the command that creates it.

import { decode, DecodeError } from '../../cluster/api/decode';
import { descriptorOf, templateOf } from '../../cluster/api/kinds';
import { allContainers } from '../../cluster/api/pod-resources';
import type { ApiReader } from '../../cluster/api/types';
import { dnsLabel, dnsSubdomain } from '../../cluster/api/validation/names';
import type { SpecPath } from '../../cluster/placement';
import type { core, KubeObject } from '../../cluster/types';
import type { Manifest } from './parse';

interface Reference {
  kind: 'Namespace' | 'ServiceAccount' | 'ConfigMap' | 'Secret';
  name: string | undefined;
  keys: string[];
  /** The field that names it. */
  path: SpecPath;
  optional?: boolean;
}

export interface Prerequisite extends Reference {
  name: string;
  namespace?: string;
  /** The first object that needs it. */
  neededBy: Manifest;
  /** The file will create its namespace, which does not exist yet. */
  awaitsNamespace?: boolean;
}

const DATA_KEY = /^(?!\.\.|\.$)[\w.-]{1,253}$/;
const MOST_NAMED = 6;

/** The files of a volume that containers mount one by one, or name in their commands. */
function filesUsed(spec: core.PodSpec, volume: string): string[] {
  return allContainers(spec).flatMap(({ volumeMounts = [], command = [], args = [] }) =>
    volumeMounts.flatMap(({ name, mountPath, subPath }) => {
      if (name !== volume) return [];
      const folder = mountPath.replace(/\/?$/, '/');
      const words = [...command, ...args].join(' ').split(/[^\w./-]+/);
      return subPath ?? words.filter((word) => word.startsWith(folder)).map((word) => word.slice(folder.length));
    }),
  );
}

function* volumeReferences(spec: core.PodSpec): Generator<Reference> {
  const mounted = allContainers(spec).flatMap(({ volumeMounts = [] }) => volumeMounts.map(({ name }) => name));
  for (const [index, { name: volume, configMap, secret, projected }] of (spec.volumes ?? []).entries()) {
    if (!mounted.includes(volume)) continue;
    for (const source of projected?.sources ?? [
      { configMap, secret: secret && { ...secret, name: secret.secretName } },
    ]) {
      const { name, items, optional } = source.configMap ?? source.secret ?? {};
      const keys = items?.map(({ key }) => key) ?? (projected ? [] : filesUsed(spec, volume));
      yield { kind: source.secret ? 'Secret' : 'ConfigMap', name, keys, optional, path: ['volumes', index] };
    }
  }
}

export function* podReferences(spec: core.PodSpec): Generator<Reference> {
  // Every namespace is given its `default` account.
  const account = spec.serviceAccountName === 'default' ? undefined : spec.serviceAccountName;
  yield { kind: 'ServiceAccount', name: account, keys: [], path: ['serviceAccountName'] };
  yield* volumeReferences(spec);
  for (const list of ['initContainers', 'containers'] as const)
    for (const [container, { env = [], envFrom = [] }] of (spec[list] ?? []).entries()) {
      for (const [index, { configMapRef, secretRef }] of envFrom.entries()) {
        const { name, optional } = configMapRef ?? secretRef ?? {};
        const path = [list, container, 'envFrom', index];
        yield { kind: secretRef ? 'Secret' : 'ConfigMap', name, keys: [], optional, path };
      }
      for (const [index, { valueFrom: { configMapKeyRef, secretKeyRef } = {} }] of env.entries()) {
        const { name, key = '', optional } = configMapKeyRef ?? secretKeyRef ?? {};
        const path = [list, container, 'env', index];
        yield { kind: secretKeyRef ? 'Secret' : 'ConfigMap', name, keys: [key], optional, path };
      }
    }
}

function* referencesOf({ object, resource: { kind } }: Manifest): Generator<Reference> {
  yield { kind: 'Namespace', name: object.metadata.namespace, keys: [], path: ['metadata', 'namespace'] };
  const { podTemplate, noEffect } = descriptorOf(kind);
  if (!podTemplate || noEffect) return;
  try {
    const { template, prefix } = templateOf(decode<KubeObject>(kind, object).value)!;
    for (const reference of template.spec ? podReferences(template.spec) : [])
      yield { ...reference, path: [...`${prefix}spec`.split('.'), ...reference.path] };
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
  }
}

/** What neither the cluster nor the manifests have, namespaces first. A name that could not be created is left out. */
export function missingPrerequisites(api: ApiReader, manifests: readonly Manifest[]): Prerequisite[] {
  const idOf = (kind: string, { namespace, name }: { namespace?: string; name?: string }): string =>
    `${kind} ${namespace} ${name}`;
  const supplied = new Set(manifests.map(({ resource, object }) => idOf(resource.kind, object.metadata)));
  const missing = new Map<string, Prerequisite>();
  for (const neededBy of manifests) {
    const home = neededBy.object.metadata.namespace;
    if (!home || dnsLabel(home).length > 0) continue;
    for (const { kind, name, keys, path, optional } of referencesOf(neededBy)) {
      const namespace = kind === 'Namespace' ? undefined : home;
      const id = idOf(kind, { namespace, name });
      // Like the default account, this ConfigMap comes with a namespace.
      if (!name || name === 'kube-root-ca.crt' || optional || dnsSubdomain(name).length > 0) continue;
      if (supplied.has(id) || api.get(kind, namespace, name)) continue;
      const awaitsNamespace = supplied.has(idOf('Namespace', { name: home })) && !api.get('Namespace', undefined, home);
      const known = missing.get(id) ?? { kind, name, namespace, keys: [], path, neededBy, awaitsNamespace };
      missing.set(id, { ...known, keys: [...new Set([...known.keys, ...keys.filter((key) => DATA_KEY.test(key))])] });
    }
  }
  return [...missing.values()].sort((a, b) => Number(b.kind === 'Namespace') - Number(a.kind === 'Namespace'));
}

/** One command line. Every word in it has been checked as a name or a key, so none needs quotes. */
export function creationCommand(missing: readonly Prerequisite[]): string {
  const commands = missing.map(({ kind, name, namespace, keys }) =>
    [
      `kubectl create ${kind === 'Secret' ? 'secret generic' : kind.toLowerCase()} ${name}`,
      ...(namespace ? [`-n ${namespace}`] : []),
      ...keys.map((key) => `--from-literal=${key}=placeholder`),
    ].join(' '),
  );
  // Apply warns of an object that has no saved configuration.
  const awaited = new Set(missing.flatMap(({ namespace, awaitsNamespace }) => (awaitsNamespace ? namespace : [])));
  return [...[...awaited].map((name) => `kubectl create namespace ${name} --save-config`), ...commands].join(' &&\n');
}

/** `The cluster lacks the namespace logging and the ConfigMap settings.` */
export function absenceInWords(missing: readonly Prerequisite[]): string {
  const names = missing.map(({ kind, name }) => `the ${kind === 'Namespace' ? 'namespace' : kind} \`${name}\``);
  if (names.length > MOST_NAMED) names.push(`${names.splice(MOST_NAMED - 1).length} more`);
  const last = names.pop();
  return `The cluster lacks ${names.length > 0 ? `${names.join(', ')} and ` : ''}${last}.`;
}
