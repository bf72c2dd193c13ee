import { loadDescriptions, type StructDescription } from '../../cluster/api/descriptions';
import { qualifiedPlural } from '../../cluster/api/errors';
import { apiVersionOf } from '../../cluster/api/resources';
import { fieldOf, structName, structOf, type Field } from '../../cluster/api/schema';
import { sortedEntries } from '../../cluster/go-format';
import type { Command } from '../command';
import { connect } from '../connection';
import { KubectlError, NotSimulatedError } from '../errors';
import { mappedResource } from '../resource-names';

type Descriptions = Readonly<Record<string, StructDescription>>;

const TYPE_NAMES: Record<string, string> = {
  int32: 'integer',
  int64: 'integer',
  bytes: 'string',
  Time: 'string',
  MicroTime: 'string',
};

/** The schema calls both of the API's opaque types `any`. */
function typeOf(name: string, { type }: Field): string {
  return type !== 'any' ? type : name === 'fieldsV1' ? 'FieldsV1' : 'RawExtension';
}

function typeText(name: string, field: Field): string {
  const type = typeOf(name, field);
  const prefix = field.shape === 'list' ? '[]' : field.shape === 'map' ? 'map[string]' : '';
  return `<${prefix}${TYPE_NAMES[type] ?? structName(type)}>`;
}

function enumValues(field: Field): string[] {
  return field.shape ? [] : (field.enum ?? []).map((value) => value || '""');
}

/** Breaks lines between words, and indents every line, empty ones too. */
function wrap(text: string, width: number, indent: number): string {
  const lines = text.split('\n').flatMap((paragraph) => {
    const wrapped = [''];
    for (const piece of paragraph.match(/\s*\S+|\s+/g) ?? []) {
      const word = piece.trimStart();
      const fits = wrapped.at(-1)!.length + piece.length <= width;
      if (fits || (piece === word && wrapped.at(-1) === '')) wrapped[wrapped.length - 1] += piece;
      else if (word) wrapped.push(word);
    }
    return wrapped;
  });
  return lines.map((line) => `${' '.repeat(indent)}${line}\n`).join('');
}

function fieldLine(name: string, field: Field, depth: number): string {
  const margin = '  '.repeat(depth);
  const values = enumValues(field);
  const choices =
    values.length > 0 ? `${margin}enum: ${values.slice(0, 4).join(', ')}${values.length > 4 ? ', ....' : ''}\n` : '';
  return `${margin}${name}\t${typeText(name, field)}${field.required ? ' -required-' : ''}\n${choices}`;
}

function fieldList(type: string, descriptions: Descriptions): string {
  return sortedEntries(structOf(type)?.fields)
    .map(
      ([name, field]) =>
        `${fieldLine(name, field, 1)}${wrap(descriptions[type]?.fields[name] || '<no description>', 76, 4)}\n`,
    )
    .join('');
}

function fieldTree(type: string, ancestors: string[] = []): string {
  if (ancestors.includes(type)) return '';
  return sortedEntries(structOf(type)?.fields)
    .map(([name, field]) => fieldLine(name, field, ancestors.length + 1) + fieldTree(field.type, [...ancestors, type]))
    .join('');
}

function explanation(kind: string, path: string[], recursive: boolean, descriptions: Descriptions): string {
  let type = kind;
  let heading = '';
  let about: string | undefined;
  for (const name of path) {
    const field = fieldOf(type, name);
    if (!field) throw new KubectlError(`field "${path.at(-1)}" does not exist`);
    const values = enumValues(field).map((value) => `\n    ${value}`);
    heading = `FIELD: ${name} ${typeText(name, field)}\n${values.length > 0 ? `ENUM:${values.join('')}` : ''}\n\n`;
    about = descriptions[type]?.fields[name];
    type = typeOf(name, field);
  }
  const paragraphs = [about, descriptions[type]?.description].map((text) => (text ? `${text}\n` : ''));
  const fields = recursive ? fieldTree(type) : fieldList(type, descriptions);
  return `${heading}DESCRIPTION:\n${wrap(paragraphs.join('') || '<empty>', 76, 4)}${fields && `FIELDS:\n${fields}`}\n`;
}

export const explain: Command = {
  path: 'explain',
  flags: ['recursive', 'api-version', 'output'],
  async run(call) {
    const { args, flags, proc } = call;
    if (args[0] === undefined)
      throw new KubectlError(
        'You must specify the type of resource to explain. Use "kubectl api-resources" for a complete list of supported resources.',
      );
    if (args.length > 1) throw new KubectlError('We accept only this format: explain RESOURCE');
    connect(call);

    const request = args[0].replace(/^\.|\.$/g, '');
    const word = request.split('.')[0]!;
    const resource = mappedResource(word, call.server.api.resources());
    const prefix = `${request}.`.startsWith(`${qualifiedPlural(resource)}.`) ? qualifiedPlural(resource) : word;
    const path = request.slice(prefix.length).split('.').slice(1);

    const format = flags.string('output');
    if (format === 'plaintext-openapiv2') throw new NotSimulatedError(`the output format ${format}`);
    if (format !== 'plaintext') throw new KubectlError(`unrecognized format: ${format}`);
    const version = flags.string('api-version') || apiVersionOf(resource);
    if (version !== apiVersionOf(resource)) {
      const named = version.includes('/') ? version : `/${version}`;
      throw new KubectlError(`couldn't find resource for "${named}, Resource=${resource.plural}"`);
    }
    if (resource.custom || !structOf(resource.kind))
      throw new NotSimulatedError(`the schema of ${qualifiedPlural(resource)}`);

    const descriptions = await loadDescriptions();
    proc.stdout.write(
      `${resource.group && `GROUP:      ${resource.group}\n`}KIND:       ${resource.kind}\nVERSION:    ${resource.version}\n\n`,
    );
    proc.stdout.write(explanation(resource.kind, path, flags.bool('recursive'), descriptions));
  },
};
