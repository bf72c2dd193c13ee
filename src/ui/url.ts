export interface UrlOptions {
  lesson?: string;
  step?: string;
}

export function readOptions(): UrlOptions {
  const query = new URLSearchParams(location.search);
  return { lesson: query.get('lesson') || undefined, step: query.get('step') || undefined };
}

/** This page's address at another lesson or step, or at the home page. Other options carry over. */
export function linkTo({ lesson, step }: UrlOptions): string {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries({ lesson, step })) {
    if (value === undefined) query.delete(name);
    else query.set(name, value);
  }
  return location.pathname + (query.size > 0 ? `?${query}` : '');
}
