const NAMES = [
  'lesson',
  'step',
  'steps',
  'panes',
  'theme',
  'accent',
  'id',
  'formerId',
  'nodes',
  'present',
  'scorm',
  'home',
] as const;

export type UrlOptions = Partial<Record<(typeof NAMES)[number] | 'state', string>>;

export function readOptions(): UrlOptions {
  const query = new URLSearchParams(location.search);
  const state = new URLSearchParams(location.hash.slice(1)).get('state') ?? undefined;
  return { ...Object.fromEntries(NAMES.map((name) => [name, query.get(name) || undefined])), state };
}

/** The options in the address when the page was opened. */
export const OPTIONS = readOptions();

export const IS_FRAMED = parent !== window;

/** An embedded lesson offers no way to others, unless it was reached from an embedded home page. */
export const MAY_ROAM = !OPTIONS.scorm && (!IS_FRAMED || !OPTIONS.lesson || OPTIONS.home !== undefined);

function withOptions(url: URL, { state, ...options }: UrlOptions): URL {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  url.hash = state === undefined ? '' : `state=${state}`;
  return url;
}

/** This page's address at another lesson or step, or at the home page. Other options carry over. */
export function linkTo({ lesson, step }: UrlOptions): string {
  const leaving = lesson !== OPTIONS.lesson && { steps: undefined, nodes: undefined, present: undefined };
  const home = IS_FRAMED && MAY_ROAM ? '1' : undefined;
  const { pathname, search } = withOptions(new URL(location.href), { lesson, step, home, ...leaving });
  return pathname + search;
}

/** An address for somebody else, with these options alone. */
export function addressWith(options: UrlOptions): string {
  return withOptions(new URL(location.pathname, location.href), options).href;
}
