import { put } from '../../src/base/json';
import type { WorldSnapshot } from '../../src/cluster/world';
import { mix } from '../../src/session/link/choices';

/** Each number of `route` picks a child, modulo how many there are. What it leads to becomes `value`, or goes. */
export interface Damage {
  route: number[];
  value?: unknown;
}

export function damaged(original: unknown, { route: [pick, ...route], value }: Damage): unknown {
  if (pick === undefined || typeof original !== 'object' || original === null) return value;
  const entries = Object.entries(original);
  if (entries.length === 0) return value;
  const [key, child] = entries[pick % entries.length]!;
  const copy = Array.isArray(original) ? [...original] : { ...original };
  put(copy as Record<string, unknown>, key, damaged(child, { route, value }));
  return Array.isArray(copy) ? copy.filter((item) => item !== undefined) : copy;
}

export function damage(world: WorldSnapshot, { route: [table = 0, row = 0, ...route], value }: Damage): WorldSnapshot {
  const [name, rows] = [...world.tables][table % world.tables.size]!;
  const [key, original] = [...rows][row % rows.size] ?? ['', null];
  const [changed, result] = [new Map(rows), damaged(original, { route, value })];
  if (result === undefined) changed.delete(key);
  else changed.set(key, result);
  return { ...world, tables: new Map(world.tables).set(name, changed) };
}

/** A link of format 1 with the right checksum, whatever the bytes are. */
export function linkAround(bytes: Uint8Array): string {
  const hash = bytes.reduce(mix, 1);
  return `1.${Buffer.from([hash, hash >>> 8, hash >>> 16, ...bytes]).toString('base64url')}`;
}
