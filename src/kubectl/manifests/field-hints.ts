import { fieldOf, structOf, type Field } from '../../cluster/api/schema';
import type { Hint } from './hints';
import type { YamlNode } from './yaml/parser';
import { resolvePlain } from './yaml/scalars';

interface Place {
  type: string;
  path: string;
}

/** Slips that leave the YAML valid and change its meaning, which the API server reports without a line. */
export function fieldHints(root: YamlNode): Hint[] {
  const kind = root.type === 'mapping' ? root.pairs.find(([key]) => textOf(key) === 'kind') : undefined;
  const type = kind && textOf(kind[1]);
  return type && structOf(type) ? structHints(root, { type, path: '' }, []) : [];
}

function textOf(node: YamlNode): string {
  return node.type === 'scalar' ? node.text : '';
}

function child({ path }: Place, name: string, { type }: Field): Place {
  return { type, path: path ? `${path}.${name}` : name };
}

function structHints(node: YamlNode, place: Place, ancestors: Place[]): Hint[] {
  if (node.type !== 'mapping') return [];
  return node.pairs.flatMap(([key, value]) => {
    const name = textOf(key);
    const field = fieldOf(place.type, name);
    if (!field) return misplaced(name, place, ancestors).map((message) => ({ line: key.line + 1, message }));
    if (field.shape === 'list' && value.type === 'mapping')
      return { line: value.line + 1, message: `${name} is a list, so each of its items starts with a hyphen.` };
    if (field.shape !== 'list' && field.type !== 'any' && value.type === 'sequence')
      return { line: value.line + 1, message: `${name} is not a list, so it takes no hyphens or square brackets.` };
    if (field.shape === 'map' && /^[\w./-]+[:=]\S/.test(textOf(value)))
      return { line: value.line + 1, message: 'Write a colon and a space between a key and its value.' };
    return elements(value, field).flatMap((element) =>
      field.type === 'string'
        ? unquoted(element)
        : structHints(element, child(place, name, field), [place, ...ancestors]),
    );
  });
}

function elements(node: YamlNode, { shape }: Field): YamlNode[] {
  if (node.type === 'sequence') return node.items;
  return shape === 'map' && node.type === 'mapping' ? node.pairs.map(([, value]) => value) : [node];
}

function unquoted(node: YamlNode): Hint[] {
  if (node.type !== 'scalar' || !node.plain || node.tag) return [];
  const type = typeof resolvePlain(node.text);
  if (type !== 'boolean' && type !== 'number') return [];
  return [
    {
      line: node.line + 1,
      message: `YAML reads ${node.text} as a ${type}, and this field takes text. Write "${node.text}".`,
    },
  ];
}

/** Where the nearest struct that has this field is, looking up and down the tree in turn. */
function misplaced(name: string, place: Place, ancestors: Place[]): string[] {
  const fields = Object.keys(structOf(place.type)?.fields ?? {});
  if (fields.length === 0) return [];
  const spelling = fields.find((field) => field.toLowerCase() === name.toLowerCase());
  if (spelling) return [`Field names are case-sensitive: write ${spelling}.`];
  let below = [place];
  for (let distance = 0; distance < 3; distance++) {
    below = below.flatMap((parent) =>
      Object.entries(structOf(parent.type)?.fields ?? {})
        .filter(([field]) => field !== 'status')
        .map(([field, schema]) => child(parent, field, schema)),
    );
    const home = [...ancestors.slice(distance, distance + 1), ...below].find(({ type }) => fieldOf(type, name));
    if (home)
      return [
        `${name} is not a field here. It belongs ${home.path ? `under ${home.path}` : 'at the top level'}: check its indentation.`,
      ];
  }
  return [];
}
