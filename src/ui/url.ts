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
  'import',
  'scorm',
  'home',
  'page',
  'assignment',
  'part',
] as const;

export type UrlOptions = Partial<Record<(typeof NAMES)[number] | 'state', string>>;

/** Has a key only for each option that the address gives. */
export function readOptions({ search, hash }: Pick<URL, 'search' | 'hash'> = location): UrlOptions {
  const query = new URLSearchParams(search);
  const state = new URLSearchParams(hash.slice(1)).get('state');
  const given = NAMES.filter((name) => query.get(name)).map((name) => [name, query.get(name)]);
  return { ...Object.fromEntries(given), ...(state !== null && { state }) };
}

/** The options in the address when the page was opened. */
export const OPTIONS = readOptions();

export const IS_FRAMED = parent !== window;

/** An assignment offers no way to other lessons. Nor does an embedded one, unless it was reached from an embedded home page. */
export const MAY_ROAM =
  !OPTIONS.scorm && !OPTIONS.assignment && (!IS_FRAMED || !OPTIONS.lesson || OPTIONS.home !== undefined);

function withOptions(url: URL, { state, ...options }: UrlOptions): URL {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  url.hash = state === undefined ? '' : `state=${state}`;
  return url;
}

/** This page's address at another lesson or step, or at the home page. Other options carry over. */
export function linkTo({ lesson, step, ...others }: UrlOptions): string {
  const leaving = lesson !== OPTIONS.lesson && { steps: undefined, nodes: undefined, present: undefined };
  const home = IS_FRAMED && MAY_ROAM ? '1' : undefined;
  const { pathname, search, hash } = withOptions(new URL(location.href), {
    lesson,
    step,
    home,
    import: undefined,
    page: undefined,
    ...leaving,
    ...others,
  });
  return pathname + search + hash;
}

/** An address for somebody else, with these options alone. */
export function addressWith(options: UrlOptions): string {
  return withOptions(new URL(location.pathname, location.href), options).href;
}
