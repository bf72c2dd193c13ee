import { sortedEntries } from '../../../cluster/go-format';
import type { KubeObject } from '../../../cluster/types';
import { age } from '../age';

export type Cell<T> = (object: T, now: number) => string | number | boolean;

export interface Column<T = KubeObject> {
  header: string;
  cell: Cell<T>;
  /** Shown only by `-o wide`. */
  wide?: boolean;
}

/** A kind's columns, by header and in order. */
export function table<T>(
  narrow: Record<string, Cell<T & KubeObject>>,
  wide: Record<string, Cell<T & KubeObject>> = {},
): Column[] {
  return [narrow, wide].flatMap((cells) =>
    Object.entries(cells).map(([header, cell]) => ({ header, cell: cell as Cell<KubeObject>, wide: cells === wide })),
  );
}

export const NAME: Cell<KubeObject> = ({ metadata }) => metadata.name;
export const AGE: Cell<KubeObject> = ({ metadata }, now) => age(metadata.creationTimestamp, now);

export function orNone(text: string | undefined): string {
  return text || '<none>';
}

export function labelPairs(labels: Readonly<Record<string, string>> | undefined): string[] {
  return sortedEntries(labels).map(([key, value]) => `${key}=${value}`);
}

export function formatLabels(labels: Readonly<Record<string, string>> | undefined): string {
  return orNone(labelPairs(labels).join(','));
}

/** `a,b,c + 2 more...` */
export function firstThree(items: readonly (string | number)[]): string {
  return items.slice(0, 3).join(',') + (items.length > 3 ? ` + ${items.length - 3} more...` : '');
}
