// Guesses at what a broken document was meant to be. `mistakes.ts` offers one only if the result is sound.

export interface Repair {
  title: string;
  lines: string[];
}

const indentOf = (line: string): number => line.search(/[^ ]|$/);
const hasContent = (line: string): boolean => !/^\s*(#|$)/.test(line);
const VALUE = /^([ -]*[\w./-]+: +| *- +)(\S.*?)\s*$/;

/** Each is tried on the faulty line, and then on it and all below, since a paste damages many lines alike. */
const RETYPINGS: [title: string, retype: (line: string) => string][] = [
  ['Indent with spaces', (line) => line.replace(/^[ \t-]+/, (start) => start.replaceAll('\t', '  '))],
  ['Use plain spaces', (line) => line.replaceAll(/[\u200b-\u200d\u2060\ufeff]/g, '').replaceAll(/[^\S\t]/g, ' ')],
  ['Use straight quotes', (line) => line.replaceAll(/[“”„]/g, '"').replaceAll(/[‘’]/g, "'")],
  ['Use a plain hyphen', (line) => line.replace(/^( *)[–—•−] /, '$1- ')],
  ['Remove what is not YAML', (line) => line.replace(/^(```| *\$ ).*/, '')],
];

const LINE_EDITS: [title: string, edit: (line: string) => string][] = [
  ['Add the space', (line) => line.replace(/^( *-)(?=[^\s-])/, '$1 ')],
  ['Add the space', (line) => line.replace(/^([ -]*[\w./-]+):(?=\S)/, '$1: ')],
  ['Write a colon and a space', (line) => line.replace(/^([ -]*[\w./-]+) *= */, '$1: ')],
  ['Add the colon', (line) => line.replace(/^([ -]*[\w./-]+)(?= [^:]|$)/, '$1:')],
  ['Close the quote', (line) => line.replace(/^([^"']*(["'])[^"']*?)\s*$/, '$1$2')],
  ['Close the bracket', (line) => line.replace(/\[[^\]]*$/, '$&]').replace(/(?<!\{)\{[^{}]*$/, '$&}')],
  ['Put the value in quotes', (line) => line.replace(/^([ -]*[\w./-]+: +| *- +)([\w.]+)(?= +#)/, '$1"$2"')],
  [
    'Put the value in quotes',
    (line) =>
      /["']| #|\{\{/.test(line)
        ? line
        : line.replace(VALUE, (_, key: string, value: string) => key + JSON.stringify(value)),
  ],
];

export function* retypings(lines: string[], at: number): Generator<Repair> {
  for (const [title, retype] of RETYPINGS) {
    if (retype(lines[at]!) === lines[at]) continue;
    yield { title, lines: lines.with(at, retype(lines[at]!)) };
    yield { title, lines: lines.map((line, index) => (index < at ? line : retype(line))) };
  }
  for (const [title, edit] of LINE_EDITS)
    if (edit(lines[at]!) !== lines[at]) yield { title, lines: lines.with(at, edit(lines[at]!)) };
}

/** The columns that a line could start at below these, likeliest first. */
function columnsBelow(above: string[]): number[] {
  const columns = new Set<number>();
  let limit = Infinity;
  for (const line of above.filter(hasContent).toReversed()) {
    if (indentOf(line) >= limit) continue;
    const key = /^[ -]*/.exec(line)![0].length;
    if (limit === Infinity && /:\s*(#.*)?$/.test(line)) columns.add(key + 2);
    columns.add(key).add((limit = indentOf(line)));
  }
  return [...columns.add(0)];
}

const LONGEST_RUN = 24;

/** Where runs of lines that may be misplaced start and end. Whole blocks come first, and then the shortest. */
function runsNear(lines: string[], at: number): [first: number, end: number][] {
  const lastAbove = (holds: (line: string) => boolean): number =>
    lines.findLastIndex((line, index) => index < at && hasContent(line) && holds(line));
  // A block that was pasted too far left breaks only at the first line after it.
  const outer = [lastAbove((line) => indentOf(line) < indentOf(lines[at]!)), lastAbove((line) => indentOf(line) === 0)];
  const firsts = [...new Set([at, lastAbove(() => true), ...outer])].filter((first) => first >= 0);
  const endOf = (first: number, depth: number): number => {
    const end = lines.findIndex((line, index) => index > first && hasContent(line) && indentOf(line) < depth);
    return end < 0 ? lines.length : end;
  };
  const blocks = firsts.flatMap((first): [number, number][] => {
    const end = endOf(first, indentOf(lines[first]!) + 1);
    return first < at && end > at ? [[first, at]] : [[first, end]];
  });
  const others = Array.from({ length: LONGEST_RUN }, (_, more) =>
    firsts.map((first): [number, number] => [first, first + more + 1]),
  ).flat();
  return [...blocks, ...others.filter(([first, end]) => end <= endOf(first, indentOf(lines[first]!)))];
}

/** Moves lines at or just above the faulty one sideways. */
export function* indentations(lines: string[], at: number): Generator<Repair> {
  for (const [first, end] of runsNear(lines, at))
    for (const column of columnsBelow(lines.slice(0, first))) {
      const by = column - indentOf(lines[first]!);
      const moved = lines
        .slice(first, end)
        .map((line) => line && ' '.repeat(Math.max(0, indentOf(line) + by)) + line.trimStart());
      if (by !== 0) yield { title: 'Mend the indentation', lines: lines.toSpliced(first, end - first, ...moved) };
    }
}
