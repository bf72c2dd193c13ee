import { isObject, own, put } from '../../base/json';

/**
 * `next`, with every part that equals its counterpart in `old` replaced by that counterpart. Snapshots
 * then share memory, and `===` tells whether a part changed.
 */
export function share<T>(next: T, old: unknown): T {
  if (next === old) return next;
  if (Array.isArray(next) && Array.isArray(old)) {
    const items = next.map((item: unknown, i) => share(item, old[i]));
    return (items.length === old.length && items.every((item, i) => item === old[i]) ? old : items) as T;
  }
  if (!isObject(next) || !isObject(old)) return next;
  const shared = {};
  let same = true;
  let size = 0;
  for (const key of Object.keys(next)) {
    if (next[key] === undefined) continue;
    const before = own(old, key);
    const value = share(next[key], before);
    put(shared, key, value);
    same &&= value === before;
    size++;
  }
  return (same && size === Object.keys(old).length ? old : shared) as T;
}
