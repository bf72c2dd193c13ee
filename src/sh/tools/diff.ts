import { structuredPatch, type StructuredPatchHunk } from 'diff';
import { CommandError, LimitError } from '../errors';
import { resolvePath } from '../paths';
import { joinLines } from '../text/escapes';
import { parseOptions } from '../text/options';
import { strftime } from '../text/time';
import type { Process, Program } from '../types';
import { argsOf, forEachOperand, isBusybox, openOperand, print, warn } from './tool';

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

async function readPair(proc: Process, operands: string[]): Promise<string[] | undefined> {
  if (operands.length < 2) throw new CommandError(`missing operand after '${operands[0] ?? proc.argv[0]}'`, 2);
  const texts: string[] = [];
  const read = async (operand: string): Promise<number> => texts.push(await openOperand(proc, operand).readAll());
  return (await forEachOperand(proc, operands.slice(0, 2), ['%', "can't stat '%'"], read)) ? undefined : texts;
}

export const cmp: Program = async (proc) => {
  const { flags, operands } = parseOptions(argsOf(proc), 's', { long: { quiet: 's', silent: 's' } });
  const [a, b] = (await readPair(proc, operands))?.map((text) => new TextEncoder().encode(text)) ?? [];
  if (!a || !b) return 2;
  const at = a.findIndex((byte, index) => index < b.length && byte !== b[index]);
  if (at < 0 && a.length === b.length) return 0;
  if (flags.has('s')) return 1;
  const line = a.subarray(0, at).filter((byte) => byte === 10).length + 1;
  if (at < 0) warn(proc, `EOF on ${operands[a.length < b.length ? 0 : 1]} after byte ${Math.min(a.length, b.length)}`);
  else print(proc, `${operands[0]} ${operands[1]} differ: byte ${at + 1}, line ${line}\n`);
  return 1;
};

/** just-bash's diff has only the unified format, and the plain command prints the other. */
export const diff: Program = async (proc) => {
  const long = { unified: 'u', brief: 'q', color: 'N', 'new-file': 'N' };
  const { flags, operands } = parseOptions(argsOf(proc), 'NqsuU:bw', { long });
  const [from = '', to = ''] = operands;
  const texts = await readPair(proc, operands);
  if (!texts) return 2;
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
