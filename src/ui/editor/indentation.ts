// Reads the shape of YAML from its lines alone, since the text is often broken while it is being edited.

const KEY = /^(?:[\w./-]+|"[^"]*"|'[^']*'):(?:\s|$)/;
const COMMENT = /(?:^|\s+)#.*/;

export const indentOf = (line: string): number => line.search(/[^ ]|$/);
export const isBlank = (line: string): boolean => line.trim() === '';
export const hasContent = (line: string): boolean => !/^\s*(#|$)/.test(line);
export const isItem = (line: string): boolean => /^\s*-(\s|$)/.test(line);

/** Where a line's key or value starts, after any hyphens. */
export const contentColumn = (line: string): number => /^ *(?:- +)*/.exec(line)![0].length;
export const hasKey = (line: string): boolean => KEY.test(line.slice(contentColumn(line)));

const withoutComment = (line: string): string => line.replace(COMMENT, '').trimEnd();

/** Whether a block of text follows, as after `script: |`. */
export const opensText = (line: string): boolean => /(?::|^ *-) +[|>][-+\d]*$/.test(withoutComment(line));

/** Whether the line's value is on the lines below it. */
export const opens = (line: string): boolean => withoutComment(line).endsWith(':') || opensText(line);

/** The column at which the line after this one starts. */
export function columnAfter(line: string): number {
  if (opens(line)) return (hasKey(line) ? contentColumn(line) : indentOf(line)) + 2;
  return hasKey(line) ? contentColumn(line) : indentOf(line);
}

/** The lines that enclose what follows `above` at `column`, innermost first. */
export function enclosing(above: string[], column = Infinity): string[] {
  const found: string[] = [];
  for (const line of above.filter(hasContent).toReversed()) {
    const inner = found.at(-1);
    // A list may stand at the same depth as its key.
    const holdsList = inner !== undefined && isItem(inner) && !isItem(line) && indentOf(line) === column;
    if (indentOf(line) >= column && !holdsList) continue;
    found.push(line);
    column = indentOf(line);
  }
  return found;
}
