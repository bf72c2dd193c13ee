import { structuredPatch, type StructuredPatchHunk } from 'diff';
import { CommandError, LimitError } from '../errors';
import { resolvePath } from '../paths';
import { joinLines } from '../text/escapes';
import { parseOptions } from '../text/options';
import { strftime } from '../text/time';
import type { Program } from '../types';
import { argsOf, forEachOperand, isBusybox, openOperand, print } from './tool';

/** Finding a difference takes time in proportion to the square of its size. */
const MAX_CHANGED_LINES = 4000;

function normalHunk({ oldStart, oldLines, newStart, newLines, lines }: StructuredPatchHunk): string[] {
  const range = (start: number, count: number): string =>
    count > 1 ? `${start},${start + count - 1}` : `${count ? start : start - 1}`;
  const action = !oldLines ? 'a' : newLines ? 'c' : 'd';
  const body = lines.map((line) => line.replace(/^-/, '< ').replace(/^\+/, '> '));
  if (action === 'c')
    body.splice(
      lines.findIndex((line) => line.startsWith('+')),
      0,
      '---',
    );
  return [range(oldStart, oldLines) + action + range(newStart, newLines), ...body];
}

function unifiedHunk({ oldStart, oldLines, newStart, newLines, lines }: StructuredPatchHunk): string[] {
  const range = (start: number, count: number): string =>
    count === 1 ? `${start}` : `${count ? start : start - 1},${count}`;
  return [`@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`, ...lines];
}

/** just-bash's diff has only the unified format, and the plain command prints the other. */
export const diff: Program = async (proc) => {
  const long = { unified: 'u', brief: 'q', color: 'N', 'new-file': 'N' };
  const { flags, operands } = parseOptions(argsOf(proc), 'NqsuU:bw', { long });
  const [from, to] = operands;
  if (from === undefined || to === undefined) throw new CommandError(`missing operand after '${from ?? 'diff'}'`, 2);
  const texts: string[] = [];
  const read = async (operand: string): Promise<number> => texts.push(await openOperand(proc, operand).readAll());
  if (await forEachOperand(proc, [from, to], ['%', "can't stat '%'"], read)) return 2;
  const isUnified = flags.has('u') || flags.has('U') || isBusybox(proc);
  const hunks = structuredPatch(from, to, texts[0] ?? '', texts[1] ?? '', undefined, undefined, {
    context: isUnified ? Number(flags.get('U') ?? 3) : 0,
    ignoreWhitespace: flags.has('b') || flags.has('w'),
    maxEditLength: MAX_CHANGED_LINES,
  })?.hunks;
  if (!hunks) throw new LimitError(`${MAX_CHANGED_LINES} lines in one difference`);
  if (hunks.length === 0) return print(proc, flags.has('s') ? `Files ${from} and ${to} are identical\n` : '');
  const label = (path: string): string => {
    const modified = proc.fs.stat(resolvePath(proc.cwd, path))?.modified ?? proc.now();
    return isBusybox(proc) ? path : `${path}\t${strftime('%F %T.%N %z', modified)}`;
  };
  if (flags.has('q')) print(proc, `Files ${from} and ${to} differ\n`);
  else if (isUnified) print(proc, joinLines([`--- ${label(from)}`, `+++ ${label(to)}`, ...hunks.flatMap(unifiedHunk)]));
  else print(proc, joinLines(hunks.flatMap(normalHunk)));
  return 1;
};
