import { checkLength } from '../errors';
import { evaluateArithmetic, keyOf } from './arithmetic';
import { plainText, type Part, type Word } from '../syntax/ast';
import { checkWordCount, expandBraces, isBraces, spellBraces } from './braces';
import { splitFields, type Context, type Piece } from './fields';
import { expandParameter, type Expander } from './parameters';
import { parseText } from '../syntax/parse';
import { escapePattern, glob } from './pattern';
import type { Shell } from './shell';
import { substituteCommand, substituteProcess } from './subshell';

const WILDCARD = /[*?[]/;
const EXPANDER: Expander = { expandParts, expandText, expandPattern, expandArithmetic, resolveReference };

function homeOf(shell: Shell, user: string): string {
  if (user === '+') return shell.cwd;
  if (user && user !== shell.task.machine.user.name) return `~${user}`;
  return shell.variables.get('HOME') ?? '~';
}

/** Appends to `pieces`. `context` is what plain text counts as here. */
async function expandParts(shell: Shell, parts: Part[], context: Context, pieces: Piece[]): Promise<Piece[]> {
  const kind = context === 'quoted' ? 'quoted' : 'expanded';
  for (const part of parts) {
    switch (part.type) {
      case 'Literal':
      case 'Wildcard':
        pieces.push({ text: part.value, kind: context });
        break;
      case 'Quoted':
        pieces.push({ text: part.value, kind: 'quoted' });
        break;
      case 'DoubleQuoted':
        if (part.parts.length === 0) pieces.push({ text: '', kind: 'quoted' });
        await expandParts(shell, part.parts, 'quoted', pieces);
        break;
      case 'TildeExpansion':
        pieces.push({ text: homeOf(shell, part.user), kind: 'quoted' });
        break;
      case 'ParameterExpansion':
        await expandParameter(shell, EXPANDER, part, kind, pieces);
        break;
      case 'CommandSubstitution':
        pieces.push({ text: await substituteCommand(shell, part.body), kind });
        break;
      case 'ArithmeticExpansion':
        pieces.push({ text: String(await expandArithmetic(shell, part.expression)), kind });
        break;
      case 'ProcessSubstitution':
        pieces.push({ text: await substituteProcess(shell, part), kind: 'quoted' });
        break;
      case 'BraceList':
      case 'BraceRange':
        await expandParts(shell, spellBraces(part), context, pieces);
    }
  }
  return pieces;
}

function join(shell: Shell, pieces: Piece[], quote?: (text: string) => string): string {
  let text = '';
  for (const piece of pieces) text += quote && piece.kind === 'quoted' ? quote(piece.text) : piece.text;
  checkLength(text.length, 'one word');
  shell.charge(text.length);
  return text;
}

/** One string, neither split nor matched against files. `quote` is applied to the quoted stretches. */
export async function expandText(shell: Shell, word: Word, quote?: (text: string) => string): Promise<string> {
  return plainText(word) ?? join(shell, await expandParts(shell, word.parts, 'literal', []), quote);
}

export function expandPattern(shell: Shell, word: Word): Promise<string> {
  return expandText(shell, word, escapePattern);
}

/** Expands the `$` forms in source text that the parser left as it was. */
async function expandSource(shell: Shell, source: string): Promise<string> {
  const word = /[$`]/.test(source) ? parseText(source) : undefined;
  return word ? (await expandText(shell, word)).slice(0, -1) : source;
}

/** Splits `name[subscript]`, and works out the key. */
export async function resolveReference(shell: Shell, reference: string): Promise<[name: string, key?: string]> {
  const [, name = reference, subscript] = /^(\w+)\[(.*)\]$/s.exec(reference) ?? [];
  if (subscript === undefined || subscript === '@' || subscript === '*') return [name, subscript];
  return [name, keyOf(shell, name, await expandSource(shell, subscript.replace(/^(["'])(.*)\1$/s, '$2')))];
}

export async function expandArithmetic(shell: Shell, expression: string): Promise<bigint> {
  return evaluateArithmetic(shell, (await expandSource(shell, expression)).replaceAll('"', ''));
}

function matchFiles(shell: Shell, field: Piece[]): string[] {
  const isPattern = field.some((piece) => piece.kind !== 'quoted' && WILDCARD.test(piece.text));
  if (!isPattern || shell.options.has('noglob')) return [join(shell, field)];
  const paths = glob(shell.task.fs, shell.cwd, join(shell, field, escapePattern), checkWordCount);
  shell.charge(paths.length * 100);
  return paths.length > 0 || shell.options.has('nullglob') ? paths : [join(shell, field)];
}

/** The arguments that words give: braces, expansions, field splitting, then file names. */
export async function expandWords(shell: Shell, words: readonly Word[]): Promise<string[]> {
  const results: string[] = [];
  let length = 0;
  for (const word of words) {
    const plain = plainText(word);
    if (plain !== undefined) {
      results.push(plain);
      continue;
    }
    const hasBraces = shell.dialect === 'bash' && word.parts.some(isBraces);
    for (const parts of hasBraces ? expandBraces(word.parts) : [word.parts])
      for (const field of splitFields(shell, await expandParts(shell, parts, 'literal', [])))
        for (const text of matchFiles(shell, field)) {
          checkWordCount(results.push(text));
          checkLength((length += text.length), 'one command');
        }
  }
  shell.charge(results.length * 20);
  return results;
}
