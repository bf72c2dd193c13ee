// The objects of a dump, by kind.

import { LIMITS } from '../base/limits';
import { apiVersionOf, resourceOfKind } from '../cluster/api/resources';
import { keyOf, type KubeObject, type ObjectOf } from '../cluster/types';
import { readDocuments } from './documents';
import { decoded, KINDS, readObject } from './objects';
import { ImportRefusal } from './refusal';
import { Tally } from './tally';

const ITEMS_AT_A_TIME = 25;

/** Is told how much has been read, from 0 to 1. It may let other work go first, or throw to call the import off. */
export type Progress = (share: number) => Promise<void> | void;

export class Dump {
  readonly tally = new Tally();
  /** How many of each kind kubectl printed, of those that are kept. */
  readonly counts = new Map<string, number>();
  private readonly kinds = new Map(KINDS.map((kind) => [kind, new Map<string, KubeObject>()]));

  /** Of an object that was printed twice, the last counts. */
  static async read(text: string, progress: Progress): Promise<Dump> {
    if (text.length > LIMITS.importBytes) throw tooLarge();
    const dump = new Dump();
    const { items, logs } = readDocuments(text);
    dump.tally.logs = logs;
    for (const [index, item] of items.entries()) {
      if (index % ITEMS_AT_A_TIME === 0) await progress(index / items.length);
      const object = readObject(item, dump.tally);
      if (object) dump.add(object);
    }
    for (const [kind, objects] of dump.kinds) dump.counts.set(kind, objects.size);
    return dump;
  }

  all(): KubeObject[] {
    return [...this.kinds.values()].flatMap((objects) => [...objects.values()]);
  }

  list<K extends string>(kind: K): ObjectOf<K>[] {
    return [...(this.kinds.get(kind)?.values() ?? [])] as ObjectOf<K>[];
  }

  get<K extends string>(kind: K, namespace: string | undefined, name: string): ObjectOf<K> | undefined {
    const key = resourceOfKind(kind)?.namespaced ? `${namespace}/${name}` : name;
    return this.kinds.get(kind)?.get(key) as ObjectOf<K> | undefined;
  }

  /** Adds an object that the dump lacks. */
  supply<K extends string>(kind: K, body: { metadata: object; [field: string]: unknown }): ObjectOf<K> {
    const object = decoded<KubeObject>(kind, { apiVersion: apiVersionOf(resourceOfKind(kind)!), kind, ...body });
    this.add(object);
    this.tally.supplied.add(kind, keyOf(object));
    return object as ObjectOf<K>;
  }

  private add(object: KubeObject): void {
    this.kinds.get(object.kind)?.set(keyOf(object), object);
    const size = (kind: string): number => this.kinds.get(kind)?.size ?? 0;
    if (size('Node') > LIMITS.nodes) throw tooMany(LIMITS.nodes, 'nodes');
    if (size('Pod') > LIMITS.pods) throw tooMany(LIMITS.pods, 'Pods');
    if (KINDS.reduce((sum, kind) => sum + size(kind), 0) - size('Pod') > LIMITS.objects)
      throw tooMany(LIMITS.objects, 'objects besides Pods');
  }
}

export function tooLarge(): ImportRefusal {
  return new ImportRefusal(`The lab imports at most ${LIMITS.importBytes / 2 ** 20} MiB.`);
}

function tooMany(most: number, what: string): ImportRefusal {
  return new ImportRefusal(
    `The lab holds at most ${most.toLocaleString('en')} ${what}, and this cluster has more. Print a part of it, such as the nodes and one namespace.`,
  );
}
