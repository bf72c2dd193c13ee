import { structuredPatch } from 'diff';
import type { DiffLine, Hunk } from '../../protocol/file-analysis';

const LINE_TYPES: Record<string, DiffLine['type']> = { ' ': 'same', '+': 'added', '-': 'removed' };

export function hunksBetween(before: string, after: string, context = 2): Hunk[] {
  // A last line without its end would count as changed when lines are added below it.
  const [from, to] = [before, after].map((text) => text.replaceAll('\r\n', '\n').replace(/(?<=[^\n])$/, '\n'));
  return structuredPatch('', '', from!, to!, '', '', { context }).hunks.map(({ oldStart, lines }) => ({
    line: oldStart,
    lines: lines.flatMap((line) => {
      const type = LINE_TYPES[line.charAt(0)];
      return type ? { type, text: line.slice(1) } : [];
    }),
  }));
}
