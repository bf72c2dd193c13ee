import { isObject, type Json } from '../../base/json';
import { BuildError } from './errors';
import { changeField, IMAGE_VOLUMES, NAMESPACES, type FieldSpec } from './fields';
import type { Image, Pairs } from './kustomization';
import { wholeMatcher } from './patterns';
import { formatId, keyOfId, mapOf, textOf, type Resource } from './resource';

const NEVER_RENAMED = ['APIService', 'CustomResourceDefinition', 'Namespace'];
const SCALABLE = ['Deployment', 'StatefulSet', 'ReplicaSet', 'ReplicationController'];

export function setNamespace(resources: Resource[], namespace: string): void {
  const taken = new Set<string>();
  for (const resource of resources) {
    resource.rememberId();
    const { kind, clusterScoped } = resource.id;
    if (!clusterScoped) resource.metadata.namespace = namespace;
    // Other subjects follow their ServiceAccount later, with the other references.
    if (/^(Cluster)?RoleBinding$/.test(kind))
      for (const subject of [resource.object.subjects].flat())
        if (isObject(subject) && subject.name === 'default') subject.namespace = namespace;
    for (const spec of NAMESPACES) changeField(resource, spec, () => namespace);
    const { id } = resource;
    if (taken.has(keyOfId(id))) throw new BuildError(`namespace transformation produces ID conflict: ${formatId(id)}`);
    taken.add(keyOfId(id));
  }
}

export function rename(resources: Resource[], side: 'prefixes' | 'suffixes', text: string): void {
  for (const resource of resources.filter(({ originalId }) => !NEVER_RENAMED.includes(originalId.kind))) {
    const { name } = resource.id;
    resource.rememberId();
    resource[side].push(text);
    resource.metadata.name = side === 'prefixes' ? text + name : name + text;
  }
}

export function addPairs(resources: Resource[], places: FieldSpec[], pairs: Pairs = {}): void {
  if (Object.keys(pairs).length === 0) return;
  for (const resource of resources)
    for (const place of places) changeField(resource, place, (old) => ({ ...mapOf(old), ...pairs }));
}

export function setReplicas(resources: Resource[], name = '', count = 0): void {
  const named = resources.filter(({ allIds }) => allIds.some((id) => id.name === name && SCALABLE.includes(id.kind)));
  if (named.length === 0) {
    const kinds = SCALABLE.map((kind) => `${kind}.[noVer].[noGrp]`).join(' ');
    throw new BuildError(`resource with name ${name} does not match a config with the following GVK [${kinds}]`);
  }
  for (const resource of named) changeField(resource, { path: 'spec/replicas', create: true }, () => count);
}

function withImage(old: string, { newName, newTag, digest }: Image): string {
  // A colon before the first slash is a registry's port.
  const from = Math.max(old.indexOf('/'), 0);
  const at = old.slice(from).search(/[:@]/);
  const end = at < 0 ? old.length : from + at;
  const version = (newTag ? `:${newTag}` : '') + (digest ? `@${digest}` : '');
  return (newName || old.slice(0, end)) + (version || old.slice(end));
}

export function setImage(resources: Resource[], image: Image): void {
  const matches = wholeMatcher(`${image.name ?? ''}(:[a-zA-Z0-9_.{}-]*)?(@sha256:[a-zA-Z0-9_.{}-]*)?`);
  const change = (old: Json): Json => (matches(textOf(old)) ? withImage(textOf(old), image) : old);
  // Containers are looked for at any depth, so that those of custom resources are found.
  const visit = (value: Json): void => {
    if (typeof value !== 'object' || value === null) return;
    for (const [key, child] of Object.entries(value)) {
      visit(child);
      if ((key === 'containers' || key === 'initContainers') && Array.isArray(child))
        for (const container of child)
          if (isObject(container) && container.image) container.image = change(container.image);
    }
  };
  for (const resource of resources.filter(({ id }) => id.kind !== 'CustomResourceDefinition')) {
    visit(resource.object);
    for (const spec of IMAGE_VOLUMES) changeField(resource, spec, change);
  }
}
