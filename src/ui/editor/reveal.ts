import { type FileAnalysis, type Hunk, lineOf } from '../../protocol/file-analysis';
import type { Reveal } from '../store';

export interface LineRange {
  first: number;
  last: number;
}

/** Highlighting more would fill the editor and point at nothing. */
const MOST_LINES = 14;

/** A field's line and the lines of its value. A list may stand at the same depth as its key. */
function blockAt(text: string, first: number): LineRange {
  const lines = text.split('\n');
  const head = lines[first - 1] ?? '';
  const depth = head.search(/\S/);
  let last = first;
  for (let index = first; index < lines.length; index++) {
    const line = lines[index]!;
    const indent = line.search(/\S/);
    if (indent < 0) continue;
    const isItem = indent === depth && line.startsWith('- ', indent) && head[depth] !== '-';
    if (indent <= depth && !isItem) break;
    last = index + 1;
  }
  return { first, last: last - first < MOST_LINES ? last : first };
}

/** The lines to point out. For a field that the file lacks, that is the line of its nearest ancestor. */
export function linesToReveal(
  { line, lastChanged, changedText, path }: Reveal,
  text: string,
  analysis: FileAnalysis | null,
): LineRange | null {
  if (changedText !== undefined && changedText !== text) return null;
  if (line !== undefined) return { first: line, last: lastChanged ?? line };
  if (!path || analysis?.text !== text) return null;
  const outline = analysis.outlines.find(({ kind }) => kind === 'DaemonSet') ?? analysis.outlines[0];
  if (!outline) return null;
  const first = lineOf(outline, path);
  return outline.lines.some(([known]) => known === path) ? blockAt(text, first) : { first, last: first };
}

/** From the first changed line to the last, in the text after the change. A deletion points at the line that follows. */
export function changedLines(hunks: Hunk[]): LineRange {
  const changed: Record<'added' | 'removed', number[]> = { added: [], removed: [] };
  for (const { line, lines } of hunks) {
    let at = line + changed.added.length - changed.removed.length;
    for (const { type } of lines) {
      if (type !== 'same') changed[type].push(at);
      if (type !== 'removed') at++;
    }
  }
  const shown = changed.added.length > 0 ? changed.added : changed.removed;
  return { first: shown[0] ?? 1, last: shown.at(-1) ?? 1 };
}
