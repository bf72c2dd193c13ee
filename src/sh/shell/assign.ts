import { put } from '../../base/json';
import { evaluateArithmetic, keyOf } from './arithmetic';
import type { Word } from '../syntax/ast';
import { ShellError } from './control';
import { expandText, expandWords, resolveReference } from './expand';
import type { Shell } from './shell';

export async function assignText(shell: Shell, reference: string, text: string, append = false): Promise<void> {
  const [name, key] = reference.endsWith(']') ? await resolveReference(shell, reference) : [reference];
  const earlier = append ? (shell.variables.get(name, key) ?? '') : '';
  if (!shell.variables.find(name)?.integer) return shell.assign(name, earlier + text, key);
  shell.assign(name, String(evaluateArithmetic(shell, earlier) + evaluateArithmetic(shell, text)), key);
}

/** Assigns `(a b [key]=c)`. */
export async function assignArray(shell: Shell, name: string, words: Word[], append: boolean): Promise<void> {
  if (shell.dialect !== 'bash')
    throw new ShellError(
      shell.dialect === 'dash' ? 'Syntax error: "(" unexpected' : 'syntax error: unexpected "("',
      true,
    );
  const elements = append ? { ...shell.elements(name) } : {};
  const keys = Object.keys(elements);
  shell.charge(keys.length * 10);
  let next = Number(keys.at(-1) ?? -1) + 1;
  for (const word of words) {
    const [first] = word.parts;
    const mayBeKeyed = (first?.type === 'Wildcard' || first?.type === 'Literal') && first.value.startsWith('[');
    const [, subscript, text = ''] = (mayBeKeyed && /^\[(.*?)\]=(.*)$/s.exec(await expandText(shell, word))) || [];
    if (subscript === undefined) for (const value of await expandWords(shell, [word])) elements[next++] = value;
    else {
      const key = keyOf(shell, name, subscript);
      put(elements, key, text);
      next = Number(key) + 1;
    }
  }
  shell.variables.update(name, { value: elements });
}
