/** An item with no key is left out. */
export function groupBy<T>(items: T[], keyFor: (item: T) => string | undefined): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyFor(item);
    if (key !== undefined)
      groups
        .set(key, groups.get(key) ?? [])
        .get(key)
        ?.push(item);
  }
  return groups;
}
