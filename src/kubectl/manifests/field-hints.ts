import { fieldOf, structOf, type Field } from '../../cluster/api/schema';
import { kindOf } from '../../cluster/types';
import type { Hint } from './hint';
import type { YamlNode } from '../../base/yaml/parser';
import { resolvePlain } from '../../base/yaml/scalars';

interface Place {
  type: string;
  path: string;
}

/** A field that is wrong, with advice if there is any. */
interface Finding {
  node: YamlNode;
  message: string | undefined;
}

/** Finding where a misplaced field belongs is slow, so only this many are reported. */
const MOST_FINDINGS = 10;

/** Mistakes that leave the YAML valid and change its meaning, which the API server reports without a line. */
export function fieldHints(root: YamlNode): Hint[] {
  const given = (name: string): string => {
    const pair = root.type === 'mapping' ? root.pairs.find(([key]) => textOf(key) === name) : undefined;
    return pair ? textOf(pair[1]) : '';
  };
  const type = kindOf({ apiVersion: given('apiVersion'), kind: given('kind') });
  const hints: Hint[] = [];
  let findings = 0;
  for (const { node, message } of type && structOf(type) ? structFindings(root, { type, path: '' }, []) : []) {
    if (message) hints.push({ line: node.line + 1, message });
    if (++findings === MOST_FINDINGS) break;
  }
  return hints;
}

function textOf(node: YamlNode): string {
  return node.type === 'scalar' ? node.text : '';
}

function child({ path }: Place, name: string, { type }: Field): Place {
  return { type, path: path ? `${path}.${name}` : name };
}

function* structFindings(node: YamlNode, place: Place, ancestors: Place[]): Generator<Finding> {
  for (const [key, value] of node.type === 'mapping' ? node.pairs : []) {
    const name = textOf(key);
    const field = fieldOf(place.type, name);
    const shapeProblem = field && wrongShape(name, field, value);
    if (!field) yield { node: key, message: misplaced(name, place, ancestors) };
    else if (shapeProblem) yield { node: value, message: shapeProblem };
    else
      for (const element of elements(value, field)) {
        const message = field.type === 'string' && unquoted(element);
        if (message) yield { node: element, message };
        else yield* structFindings(element, child(place, name, field), [place, ...ancestors]);
      }
  }
}

function wrongShape(name: string, { shape, type }: Field, value: YamlNode): string | undefined {
  if (shape === 'list' && value.type === 'mapping')
    return `${name} is a list, so each of its items starts with a hyphen.`;
  if (shape !== 'list' && type !== 'any' && value.type === 'sequence')
    return `${name} is not a list, so it takes no hyphens or square brackets.`;
  if (shape !== 'map' || value.type !== 'scalar' || (value.plain && resolvePlain(value.text) === null))
    return undefined;
  return /^[\w./-]+[:=]\S/.test(value.text)
    ? 'Write a colon and a space between a key and its value.'
    : `${name} holds keys with their values. Write each as key: value, on an indented line below it.`;
}

function elements(node: YamlNode, { shape }: Field): YamlNode[] {
  if (node.type === 'sequence') return node.items;
  return shape === 'map' && node.type === 'mapping' ? node.pairs.map(([, value]) => value) : [node];
}

function unquoted(node: YamlNode): string | undefined {
  if (node.type !== 'scalar' || !node.plain || node.tag) return undefined;
  const type = typeof resolvePlain(node.text);
  if (type !== 'boolean' && type !== 'number') return undefined;
  return `YAML reads ${node.text} as a ${type}, and this field takes text. Write "${node.text}".`;
}

/** Where the nearest struct that has this field is, looking up and down the tree in turn. */
function misplaced(name: string, place: Place, ancestors: Place[]): string | undefined {
  const fields = Object.keys(structOf(place.type)?.fields ?? {});
  if (fields.length === 0) return undefined;
  const spelling = fields.find((field) => field.toLowerCase() === name.toLowerCase());
  if (spelling) return `Field names are case-sensitive: write ${spelling}.`;
  let below = [place];
  for (let distance = 0; distance < 3; distance++) {
    below = below.flatMap((parent) =>
      Object.entries(structOf(parent.type)?.fields ?? {})
        .filter(([field]) => field !== 'status')
        .map(([field, schema]) => child(parent, field, schema)),
    );
    const home = [...ancestors.slice(distance, distance + 1), ...below].find(({ type }) => fieldOf(type, name));
    if (home)
      return `${name} is not a field here. It belongs ${home.path ? `under ${home.path}` : 'at the top level'}: check its indentation.`;
  }
  return undefined;
}
