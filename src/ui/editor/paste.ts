// Fits pasted YAML to the place where it lands. Offsets are into text whose lines end in LF.

import {
  columnAfter,
  contentColumn,
  enclosing,
  hasContent,
  hasKey,
  indentOf,
  isBlank,
  isItem,
  opens,
  opensText,
} from './indentation';

export interface Selection {
  text: string;
  from: number;
  to: number;
}

/** The text from `from` to `to` gives way to `insert`. */
export interface Edit {
  from: number;
  to: number;
  insert: string;
}

const lineStart = (text: string, at: number): number => text.slice(0, at).lastIndexOf('\n') + 1;
const lineEnd = (text: string, at: number): number => (text.includes('\n', at) ? text.indexOf('\n', at) : text.length);
const isYamlLine = (line: string): boolean => hasKey(line) || isItem(line);
const leastIndent = (lines: string[]): number =>
  lines.reduce((least, line) => Math.min(least, indentOf(line)), Infinity);

function shifted(lines: string[], by: number): string[] {
  return lines.map((line) =>
    isBlank(line) ? '' : ' '.repeat(Math.max(0, indentOf(line) + by)) + line.slice(indentOf(line)),
  );
}

/** The column that the first line had. A selection by mouse leaves out its indentation, which the other lines imply. */
function firstColumn([first = '', ...others]: string[]): number {
  const rest = others.filter(hasContent);
  const [second] = rest;
  if (second === undefined) return indentOf(first);
  const besideList = isItem(second) && rest.some((line) => !isItem(line) && indentOf(line) === indentOf(second));
  let step = contentColumn(first) - indentOf(first);
  if (opens(first) || /[[{]$/.test(first)) step = besideList ? step : columnAfter(first) - indentOf(first) || 2;
  else if (!isYamlLine(second)) return indentOf(first);
  else if (isItem(second)) step = 0;
  return Math.max(indentOf(first), Math.min(indentOf(second) - step, leastIndent(rest)));
}

/** The columns at which `lines` would be valid between the lines above and the next, deepest first. */
function validColumns(lines: string[], above: string[], next: string | undefined): number[] {
  const content = lines.filter(hasContent);
  const asItem = isItem(content[0]!);
  const parents = enclosing(above);
  const [previous] = parents;
  if (previous === undefined) return [next === undefined ? 0 : indentOf(next)];
  const columns = parents.flatMap((line) => {
    if (asItem) return isItem(line) ? indentOf(line) : [];
    return hasKey(line) ? contentColumn(line) : [];
  });
  const floor = next === undefined || opens(content.at(-1)!) ? 0 : indentOf(next);
  if (opens(previous)) {
    const key = contentColumn(previous);
    const hasValue = floor > key || (floor === key && next !== undefined && isItem(next));
    if (hasValue && asItem === isItem(next!)) return [floor];
    columns.unshift(key + 2, ...(asItem ? [key] : []));
  }
  return columns.filter((column) => column >= floor);
}

/** The column of the block of text, such as a script, that a line at `column` would be part of. */
function textColumn(above: string[], column: number, next: string | undefined): number | undefined {
  const header = enclosing(above, column).findLast(opensText);
  if (header === undefined || column < columnAfter(header) - 1) return undefined;
  const first = above.slice(above.lastIndexOf(header) + 1).find((line) => !isBlank(line)) ?? next ?? '';
  return indentOf(first) >= columnAfter(header) - 1 ? indentOf(first) : columnAfter(header);
}

let copied: { text: string; column: number; left: string; at: number } | undefined;

/** Remembers where text was copied or cut from, which the clipboard does not tell. */
export function noteCopy({ text, from, to }: Selection): void {
  const left = text.slice(0, from) + text.slice(to);
  copied = { text: text.slice(from, to), column: from - lineStart(text, from), left, at: from };
}

/** What a paste should do, or nothing where the text is right as it comes. */
export function fitPaste({ text, from, to }: Selection, clipboard: string): Edit | undefined {
  const pasted = clipboard.replace(/^\ufeff/, '').replaceAll(/\r\n?/g, '\n');
  const source = copied?.text === pasted ? copied : undefined;
  if (isBlank(pasted) || (source?.at === from && source.left === text.slice(0, from) + text.slice(to)))
    return undefined;

  const [start, end] = [lineStart(text, from), lineEnd(text, to)];
  const [before, after] = [text.slice(start, from), text.slice(to, end)];
  const lastLine = text.slice(lineStart(text, to), end);
  /** The line that the selection ends on is left whole, and moves down. */
  const pushesLine = !isBlank(after) && lastLine.trim() === after.trim();
  const above = text.slice(0, start).split('\n');
  const next = (pushesLine ? text.slice(end - lastLine.length) : text.slice(end)).split('\n').find(hasContent);
  const ownLine = text.slice(start, lineEnd(text, from));
  const replacesLine = from < to && !isBlank(ownLine);
  // A cursor in the first column gives no hint of how deep the paste belongs.
  const cursor = before || replacesLine ? (isBlank(ownLine) ? before.length : indentOf(ownLine)) : undefined;

  let lines = pasted
    .replace(/^(\s*\n)+/, '')
    .trimEnd()
    .split('\n');
  const oneLine = !pasted.includes('\n');
  const lostColumn = source && !/^ *\n/.test(pasted) ? source.column : undefined;
  const isYaml = isYamlLine((lines.find((line) => hasContent(line) && line !== '---') ?? '').trimStart());

  function asLines(fitted: string[], head = ''): Edit | undefined {
    const keepsEnd = pasted.endsWith('\n') && (to === text.length || (from < to && text[to - 1] === '\n'));
    const edit = { from: start + head.length, to, insert: (head && '\n') + fitted.join('\n') };
    if (pushesLine) edit.insert += `\n${lastLine.slice(0, lastLine.length - after.length)}`;
    else if (keepsEnd) edit.insert += '\n';
    return edit.from === from && edit.insert === clipboard ? undefined : edit;
  }

  const below = opensText(before) && isBlank(after);
  const depth = cursor ?? (isYaml ? indentOf(next ?? '') : Infinity);
  const inText = below ? textColumn([...above, before], Infinity, next) : textColumn(above, depth, next);
  if (inText !== undefined) {
    if (oneLine && !below && (before || !isBlank(after))) return undefined;
    const least = leastIndent(lines.slice(1).filter((line) => !isBlank(line)));
    const lost = lostColumn ?? (indentOf(lines[0]!) === 0 && least >= inText && least < Infinity ? least : 0);
    lines[0] = ' '.repeat(lost) + lines[0];
    const base = Math.min(indentOf(lines[0]), least);
    const fitted = shifted(lines, Math.max(inText, below ? 0 : (cursor ?? (base >= inText ? base : 0))) - base);
    if (below || isBlank(before)) return asLines(fitted, below ? before : '');
    return { from, to, insert: fitted.join('\n').trimStart() };
  }

  if (!isYaml || (oneLine && !isBlank(after) && (!pushesLine || /[:-] $/.test(pasted)))) return undefined;
  if (oneLine && /[:-] $/.test(pasted)) lines = [pasted];
  // Web pages and other editors indent with characters that YAML does not take for spaces.
  if (!lines.some(opensText))
    lines = lines.map((line) => line.replace(/^\s+/, (space) => space.replaceAll('\t', '  ').replaceAll(/\s/g, ' ')));
  const first = lostColumn === undefined ? firstColumn(lines) : lostColumn + indentOf(lines[0]!);
  lines[0] = ' '.repeat(first) + lines[0]!.trimStart();
  const lead = lines.find(hasContent)!;
  const base = indentOf(lead);

  if (/^ *- +$/.test(before)) {
    if (!isItem(lead))
      return {
        from,
        to,
        insert: shifted(lines, before.length - base)
          .join('\n')
          .trimStart(),
      };
    return asLines(shifted(lines, indentOf(before) - base));
  }
  const head = isBlank(before) ? '' : before;
  if (head && (!isBlank(after) || (oneLine && !opens(head)))) return undefined;

  const isManifest =
    lines.some((line) => line === '---') ||
    (base === 0 &&
      lines.some((line) => line.startsWith('apiVersion:')) &&
      lines.some((line) => line.startsWith('metadata:')));
  const columns = validColumns(lines, [...above, head], next);
  const ownColumn = base > 0 && columns.includes(base) ? base : undefined;
  const wanted = head ? (ownColumn ?? columnAfter(head)) : (cursor ?? ownColumn ?? columnAtEdge(above, next));
  const column = columns.find((each) => each <= wanted) ?? columns.at(-1) ?? wanted;
  return asLines(shifted(lines, (isManifest ? 0 : column) - base), head);
}

/** Below a key that waits for its value, and otherwise level with the next line. */
function columnAtEdge(above: string[], next: string | undefined): number {
  const previous = above.findLast(hasContent) ?? '';
  return Math.max(opens(previous) ? columnAfter(previous) : 0, indentOf(next ?? ''));
}
