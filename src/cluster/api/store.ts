import { LIMITS } from '../../base/limits';
import { Table } from '../../base/table';
import { isCustomKind, isKind, keyOf, kindOf, type KubeObject, type ObjectOf, type Pod } from '../types';
import type { World } from '../world';
import { customResources } from './custom-resources';
import { badRequest } from './errors';
import { parseFieldSelector } from './field-selectors';
import { CUSTOM_OBJECTS, keyWithKind, objectTable } from './object-tables';
import { resourceOfKind, RESOURCES } from './resources';
import { matchesSelector, parseLabelSelector, type LabelSelector } from './selectors';
import type { ApiReader, ListOptions, Resource, WatchEvent } from './types';

/** Objects in key order, which does not depend on the order of writes and so survives a restore. */
class SortedObjects {
  readonly objects: KubeObject[] = [];
  private readonly keys: string[] = [];

  /** Where the key is, or would go. */
  find(key: string): number {
    let [low, high] = [0, this.keys.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.keys[middle] as string) < key) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  set(key: string, object: KubeObject): void {
    const at = this.find(key);
    if (this.keys[at] === key) this.objects[at] = object;
    else {
      this.keys.splice(at, 0, key);
      this.objects.splice(at, 0, object);
    }
  }

  delete(key: string): void {
    const at = this.find(key);
    if (this.keys[at] !== key) return;
    this.keys.splice(at, 1);
    this.objects.splice(at, 1);
  }
}

function indexesOf(object: KubeObject): string[] {
  const names = [`kind/${kindOf(object)}`];
  // No controller acts on a custom resource, not even the garbage collector.
  if (isCustomKind(kindOf(object))) return names;
  for (const owner of object.metadata.ownerReferences ?? []) names.push(`owner/${owner.uid}`);
  if (isKind(object, 'Pod') && object.spec.nodeName) names.push(`node/${object.spec.nodeName}`);
  return names;
}

function rowKey(object: KubeObject): string {
  return isCustomKind(kindOf(object)) ? keyWithKind(object) : keyOf(object);
}

function readSelector(text: string): LabelSelector {
  try {
    return parseLabelSelector(text);
  } catch (error) {
    throw badRequest((error as Error).message);
  }
}

const lengths = new WeakMap<object, number>();

/**
 * The size in characters of the parts that users write. It is cached, since most writes leave those parts unchanged.
 */
function lengthOf(object: KubeObject | undefined): number {
  if (!object || object.kind === 'Event') return 0;
  const { metadata, status: _status, ...content } = object as KubeObject & { status?: unknown };
  let total = 0;
  for (const part of [metadata.labels, metadata.annotations, ...Object.values(content)] as unknown[]) {
    if (typeof part !== 'object' || part === null) continue;
    if (!lengths.has(part)) lengths.set(part, JSON.stringify(part).length);
    total += lengths.get(part)!;
  }
  return total;
}

/** The lab's etcd: one world table for each kind, indexes derived from them, and watches. */
export class Store implements ApiReader {
  private readonly indexes = new Map<string, SortedObjects>();
  private readonly uids = new Map<string, KubeObject>();
  private listeners: { listener: (event: WatchEvent) => void; custom: boolean }[] = [];
  /** Worked out again after a CustomResourceDefinition has changed. */
  private discovery: Resource[] | undefined;
  /** Counted when it is first asked for. */
  private characters: number | undefined;

  constructor(readonly world: World) {
    for (const { kind, simulated } of RESOURCES)
      if (simulated) for (const object of this.table(kind).values()) this.index(object);
    for (const object of world.table(CUSTOM_OBJECTS).values()) this.index(object);
  }

  resources(): readonly Resource[] {
    return (this.discovery ??= [...RESOURCES, ...this.list('CustomResourceDefinition').flatMap(customResources)]);
  }

  /** For a custom kind, its preferred version. */
  resourceOf(kind: string): Resource | undefined {
    return isCustomKind(kind) ? this.resources().find((resource) => resource.kind === kind) : resourceOfKind(kind);
  }

  get<K extends string>(kind: K, namespace: string | undefined, name: string): ObjectOf<K> | undefined {
    const key = this.resourceOf(kind)?.namespaced ? `${namespace}/${name}` : name;
    return this.table(kind).get(isCustomKind(kind) ? `${kind}/${key}` : key) as ObjectOf<K> | undefined;
  }

  list<K extends string>(kind: K, { namespace, labelSelector, fieldSelector }: ListOptions = {}): ObjectOf<K>[] {
    const index = this.indexes.get(`kind/${kind}`) ?? new SortedObjects();
    // '0' is the character after '/'.
    let objects =
      namespace && this.resourceOf(kind)?.namespaced
        ? index.objects.slice(index.find(`${kind}/${namespace}/`), index.find(`${kind}/${namespace}0`))
        : index.objects.slice();
    if (labelSelector) {
      const selector = readSelector(labelSelector);
      objects = objects.filter((object) => matchesSelector(selector, object.metadata.labels));
    }
    if (fieldSelector) objects = objects.filter(parseFieldSelector(kind, fieldSelector));
    return objects as ObjectOf<K>[];
  }

  byUid(uid: string): KubeObject | undefined {
    return this.uids.get(uid);
  }

  podsOn(nodeName: string): Pod[] {
    return (this.indexes.get(`node/${nodeName}`)?.objects.slice() ?? []) as Pod[];
  }

  ownedBy(uid: string): KubeObject[] {
    return this.indexes.get(`owner/${uid}`)?.objects.slice() ?? [];
  }

  /** Of one kind, or of all. */
  count(kind?: string): number {
    return kind ? (this.indexes.get(`kind/${kind}`)?.objects.length ?? 0) : this.uids.size;
  }

  hasRoomFor(object: KubeObject, old?: KubeObject): boolean {
    this.characters ??= [...this.uids.values()].reduce((sum, each) => sum + lengthOf(each), 0);
    const growth = lengthOf(object) - lengthOf(old);
    return growth <= 0 || this.characters + growth <= LIMITS.storeCharacters;
  }

  oldest(kind: string): KubeObject | undefined {
    return this.table(kind).values()[0];
  }

  watch(listener: (event: WatchEvent) => void, { custom = false } = {}): () => void {
    this.listeners = [...this.listeners, { listener, custom }];
    return () => {
      this.listeners = this.listeners.filter((other) => other.listener !== listener);
    };
  }

  /** Stores the object under a new resourceVersion. */
  put<T extends KubeObject>(next: T): T {
    const object = this.stamp(next);
    const table = this.table(kindOf(object));
    const old = table.get(rowKey(object));
    table.set(rowKey(object), object);
    if (this.characters !== undefined) this.characters += lengthOf(object) - lengthOf(old);
    const names = this.index(object);
    if (old) for (const name of indexesOf(old)) if (!names.includes(name)) this.unindex(name, old);
    this.notify(old ? { type: 'MODIFIED', object, old } : { type: 'ADDED', object });
    return object;
  }

  /** Removes a stored object. Watchers see `last` as its final state. */
  remove(stored: KubeObject, last = stored): KubeObject {
    if (isKind(stored, 'CustomResourceDefinition'))
      for (const object of this.list(`${stored.spec.names.kind}.${stored.spec.group}`)) this.remove(object);
    this.table(kindOf(stored)).delete(rowKey(stored));
    this.uids.delete(stored.metadata.uid);
    if (this.characters !== undefined) this.characters -= lengthOf(stored);
    for (const name of indexesOf(stored)) this.unindex(name, stored);
    const object = this.stamp(last);
    this.notify({ type: 'DELETED', object });
    return object;
  }

  replaceAll(objects: KubeObject[]): void {
    for (const object of [...this.uids.values()].toReversed()) this.remove(object);
    for (const object of objects) this.put(object);
  }

  private table(kind: string): Table<KubeObject> {
    const definition = isCustomKind(kind) ? CUSTOM_OBJECTS : objectTable(kind);
    return definition ? this.world.table(definition) : new Table();
  }

  private stamp<T extends KubeObject>(object: T): T {
    return {
      ...object,
      metadata: { ...object.metadata, resourceVersion: String(this.world.count('resourceVersion')) },
    };
  }

  private index(object: KubeObject): string[] {
    this.uids.set(object.metadata.uid, object);
    const names = indexesOf(object);
    const key = keyWithKind(object);
    for (const name of names) {
      let index = this.indexes.get(name);
      if (!index) this.indexes.set(name, (index = new SortedObjects()));
      index.set(key, object);
    }
    return names;
  }

  private unindex(name: string, object: KubeObject): void {
    const index = this.indexes.get(name);
    index?.delete(keyWithKind(object));
    if (index?.objects.length === 0) this.indexes.delete(name);
  }

  private notify(event: WatchEvent): void {
    const kind = kindOf(event.object);
    if (kind === 'CustomResourceDefinition') this.discovery = undefined;
    for (const { listener, custom } of this.listeners) if (custom || !isCustomKind(kind)) listener(event);
  }
}
