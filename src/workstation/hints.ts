import { distance } from 'fastest-levenshtein';
import { BUILTINS } from '../sh/builtins';
import { parse } from '../sh/syntax/parse';
import type { Shell } from '../sh/shell/shell';
import { isPlaceholder } from '../sh/tools/tool';

const MISTAKES: [RegExp, string][] = [
  [/[“”‘’]/, 'The command has curly quotes, which the shell takes for ordinary letters. Retype them as " or \'.'],
  [/[\u00a0\u2007\u202f]/, 'The command has a non-breaking space, which does not separate words. Retype the spaces.'],
  [/[\u200b-\u200d\u2060\ufeff]/, 'The command has an invisible character in it. Retype it instead of pasting.'],
  [/(^|\n)-?[–—−]/, 'A flag starts with a long dash. Retype it with hyphens: - or --.'],
];
const PLACEHOLDER = /<[A-Za-z][\w-]*>/;
/** Longer names are not mistyped commands, and comparing them is slow. */
const LONGEST_NAME = 30;

/** Names what a web page or word processor did to a command that then failed. Quoted text is left alone. */
export function pasteHints(source: string): string[] {
  const { statements, problem } = parse(source);
  const commands = statements.flatMap(({ pipelines }) => pipelines.flatMap((pipeline) => pipeline.commands));
  const words = commands.flatMap((command) =>
    command.type === 'SimpleCommand' ? [command.name, ...command.args] : [],
  );
  const unquoted = words.map((word) =>
    word?.parts.map((part) => (part.type === 'Literal' ? part.value : 'x')).join(''),
  );
  const text = problem ? source.replaceAll(' ', '\n') : unquoted.join('\n');
  const hints = MISTAKES.filter(([pattern]) => pattern.test(text)).map(([, hint]) => hint);
  const typed = problem ? source : statements.map(({ sourceText }) => sourceText).join('\n');
  const placeholder = PLACEHOLDER.exec(typed.replace(/'[^']*'|"[^"]*"/g, ''))?.[0];
  if (placeholder) hints.push(`${placeholder} stands for a real value. Replace it, angle brackets and all.`);
  return hints;
}

/** Swapping two neighbouring letters is one slip, which edit distance counts as two. */
function slips(typed: string, name: string): number {
  const sorted = (text: string): string => text.split('').sort().join('');
  const edits = distance(typed, name);
  return edits === 2 && sorted(typed) === sorted(name) ? 1 : edits;
}

/** Says what a command that was not found may have been, or nothing. */
export function missingCommandHint(shell: Shell, name: string): string {
  if (name === '$' || name === '%')
    return `The ${name} at the start is a prompt, not part of the command. Leave it out.`;
  if (name === 'apiVersion:') return 'That is YAML, not a command. Put it in a file and run kubectl apply -f FILE.';
  if (/^\w+:$/.test(name) || name.length < 3 || name.length > LONGEST_NAME || /[^ -~]/.test(name)) return '';
  const programs = [...shell.task.machine.programs].filter(([, program]) => !isPlaceholder(program));
  const known = ['kubectl', ...programs.map(([key]) => key), ...BUILTINS.keys(), ...shell.aliases.keys()];
  const scores = known.map((other) => slips(name.toLowerCase(), other));
  const best = Math.min(...scores);
  return best <= (name.length > 5 ? 2 : 1) ? `Did you mean ${known[scores.indexOf(best)]}?` : '';
}
