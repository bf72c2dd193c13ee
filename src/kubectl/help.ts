import { distance } from 'fastest-levenshtein';
import { own } from '../base/json';
import { quote } from '../cluster/go-format';
import { KubectlError } from './errors';
import { nameOf, ROOT, subcommandsOf } from './flags/specs';

/** Words that other tools use for a verb. */
const SUGGESTED_FOR: Record<string, string[]> = { get: ['list', 'ps'], wait: ['list', 'ps'], delete: ['rm'] };

/** The texts are large, so they load on first use. */
export async function helpText(path: string): Promise<string> {
  const texts: Record<string, string> = (await import('./generated/help.json')).default;
  return texts[path]!;
}

export function unknownCommand(word: string): KubectlError {
  const typed = word.toLowerCase();
  const near = subcommandsOf(ROOT)
    .map(nameOf)
    .filter((name) => name !== 'help')
    .filter(
      (name) => distance(typed, name) <= 2 || name.startsWith(typed) || own(SUGGESTED_FOR, name)?.includes(typed),
    );
  const suggestions = near.length > 0 ? `\n\nDid you mean this?\n${near.map((name) => `\t${name}\n`).join('')}` : '';
  return new KubectlError(`unknown command ${quote(word)} for "kubectl"${suggestions}`);
}
