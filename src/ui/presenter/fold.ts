// Shortens a manifest to what fits on the stage, by folding the blocks that matter least.

export interface ManifestLine {
  /** In the whole file, from 1. */
  number: number;
  text: string;
  /** How many lines are folded into it. */
  folded: number;
  focused: boolean;
}

interface Field {
  /** Such as `spec.template.spec.containers.0`. */
  path: string;
  first: number;
  last: number;
}

/** Every key and list item with its lines. It goes by indentation, so that a file with mistakes is still shown. */
function fieldsOf(lines: string[]): Field[] {
  const fields: Field[] = [];
  const open: { field: Field; depth: number; items: number; isText: boolean }[] = [];

  function enter(depth: number, first: number, key?: string, isText = false): void {
    while ((open.at(-1)?.depth ?? -1) >= depth) open.pop();
    const parent = open.at(-1);
    const name = key ?? String(parent ? parent.items++ : 0);
    const field = { path: parent ? `${parent.field.path}.${name}` : name, first, last: first };
    fields.push(field);
    open.push({ field, depth, items: 0, isText });
  }

  for (const [index, line] of lines.entries()) {
    const [, indent = '', dash = '', key] = /^( *)(- +)?(?:([\w./-]+):(?: |$))?/.exec(line)!;
    const isText = /[|>][+-]?$/.test(line);
    const inner = open.at(-1);
    if (line.trim() === '') continue;
    if (line.startsWith('---')) open.length = 0;
    else if (!inner?.isText || indent.length <= inner.depth) {
      // A list may stand at the same depth as its key.
      if (dash) enter(indent.length + 0.5, index, undefined, isText && !key);
      if (key) enter(indent.length + dash.length, index, key, isText);
    }
    for (const { field } of open) field.last = index;
  }
  return fields;
}

const isWithin = (path: string, outer: string): boolean => `${path}.`.startsWith(`${outer}.`);

/** The way to the containers and their images. */
const ALWAYS_OPEN = /^spec(\.template(\.spec(\.containers(\.\d+)?)?)?)?$/;

/** The longest blocks go first. The field at `pointedAt` stays open and is marked, unless it is most of the file. */
export function foldManifest(text: string, most: number, pointedAt = ''): ManifestLine[] {
  const focus = pointedAt === '' || ALWAYS_OPEN.test(pointedAt) ? undefined : pointedAt;
  const lines = text.trimEnd().split('\n');
  const fields = fieldsOf(lines);
  const focused = fields.find(({ path }) => path === focus);
  const staysOpen = ({ path }: Field): boolean =>
    ALWAYS_OPEN.test(path) || (focus !== undefined && (isWithin(focus, path) || isWithin(path, focus)));
  const longestFirst = fields
    .filter((field) => !staysOpen(field))
    .sort((a, b) => b.last - b.first - (a.last - a.first));

  let shown = lines.map((line, index): ManifestLine => {
    const isFocused = focused !== undefined && index >= focused.first && index <= focused.last;
    return { number: index + 1, text: line, folded: 0, focused: isFocused };
  });
  for (const { first, last } of longestFirst) {
    if (shown.length <= most || first === last) break;
    shown = shown
      .filter(({ number }) => number <= first + 1 || number > last + 1)
      .map((line) => (line.number === first + 1 ? { ...line, folded: Math.max(line.folded, last - first) } : line));
  }
  return shown;
}
