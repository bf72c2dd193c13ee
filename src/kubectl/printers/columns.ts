function widthOf(text: string): number {
  return /[\ud800-\udfff]/.test(text) ? Array.from(text).length : text.length;
}

/**
 * Elastic tab stops, as in Go's tabwriter: a column is as wide as its widest cell among neighbouring
 * lines that have it, and a line's last cell is never padded.
 */
function align(lines: string[][], widthFor: (widest: number, column: number) => number): string {
  const out = lines.map(() => '');
  const columns = lines.reduce((most, cells) => Math.max(most, cells.length - 1), 0);
  const has = (line: number, column: number): boolean => column < (lines[line]?.length ?? 0) - 1;
  for (let column = 0; column < columns; column++) {
    for (let start = 0; start < lines.length; start++) {
      let end = start;
      let widest = 0;
      for (; has(end, column); end++) widest = Math.max(widest, widthOf(lines[end]![column]!));
      if (end === start) continue;
      const width = widthFor(widest, column);
      for (; start < end; start++) {
        const cell = lines[start]![column]!;
        out[start] += cell + ' '.repeat(width - widthOf(cell));
      }
    }
  }
  return lines.map((cells, i) => out[i]! + cells.at(-1)!).join('\n');
}

function cellsOf(text: string): string[][] {
  return text.split('\n').map((line) => line.split('\t'));
}

/** Aligns tab-separated text, as `describe` does. */
export function alignTabs(text: string, padding = 2, minWidth = 0): string {
  return align(cellsOf(text), (widest) => Math.max(minWidth, widest + padding));
}

/** The tables of `get`. Columns never narrow again, so that the rows of a watch line up with earlier ones. */
export class ColumnWriter {
  private readonly widths: number[] = [];

  format(rows: readonly (readonly string[])[]): string {
    const text = rows.map((cells) => `${cells.join('\t')}\n`).join('');
    return align(cellsOf(text), (widest, i) => (this.widths[i] = Math.max(this.widths[i] ?? 6, widest + 3)));
  }
}

/** A whole table, with a newline after each row. */
export function alignColumns(rows: readonly (readonly string[])[]): string {
  return new ColumnWriter().format(rows);
}

/** Escapes control characters, so that an object's text cannot control the terminal. */
export function escapeTerminal(text: string): string {
  return text.replaceAll('\x1b', '^[').replaceAll('\r', '\\r');
}
