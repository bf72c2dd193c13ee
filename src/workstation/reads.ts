import type { KubeObject } from '../cluster/types';
import type { ReadThrough } from '../kubectl/command';

/** Of one kind in one namespace. They are saved with each command. */
const MOST_NAMES = 1000;

/** Objects of one kind and namespace that kubectl read in one way. */
export interface Read {
  kind: string;
  namespace?: string;
  /** Absent where the objects themselves were read. */
  through?: ReadThrough;
  names: string[];
}

/** What the kubectl calls of one command line have read. */
export class Reads {
  private readonly groups = new Map<string, Omit<Read, 'names'> & { names: Set<string> }>();

  add({ kind, metadata: { namespace, name } }: KubeObject, through?: ReadThrough): void {
    const key = [kind, namespace, through].join('/');
    const group = this.groups.get(key) ?? { kind, namespace, through, names: new Set() };
    this.groups.set(key, group);
    if (group.names.size < MOST_NAMES) group.names.add(name);
  }

  list(): Read[] {
    return [...this.groups.values()].map((group) => ({ ...group, names: [...group.names] }));
  }
}
