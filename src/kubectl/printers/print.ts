import { isObject } from '../../base/json';
import { formatGoSyntax, formatValue, quote, toJson } from '../../cluster/go-format';
import type { Invocation } from '../command';
import { KubectlError } from '../errors';
import { readFile } from '../files';
import { qualifiedName } from '../resource-names';
import { JsonPath, JsonPathError } from './jsonpath';
import { parseTemplate, TemplateError } from './template/parse';
import { runTemplate } from './template/run';
import { toYaml } from './yaml';

/** Writes one object, or one List, to stdout. */
export type Printer = (object: object) => void;

const TEMPLATE_FORMATS = ['go-template', 'go-template-file', 'template', 'templatefile'];
const JSONPATH_FORMATS = ['jsonpath', 'jsonpath-as-json', 'jsonpath-file'];
const OBJECT_FORMATS = ['json', 'yaml', 'name', ...TEMPLATE_FORMATS, ...JSONPATH_FORMATS];

/** The flags that `createPrinter` honours. */
export const PRINT_FLAGS = ['output', 'template', 'allow-missing-template-keys', 'show-managed-fields'];

/** The value of `-o`, which `--template` alone also sets. */
export function outputFormat({ flags }: Invocation): string {
  return flags.string('output') || (flags.string('template') ? 'go-template' : '');
}

/**
 * The printer that `-o` asks for. Without `-o` it prints `daemonset.apps/agent OPERATION`. Make it before
 * changing anything, since kubectl refuses a bad format first. `alsoAllowed` only lengthens that refusal.
 */
export function createPrinter(call: Invocation, operation = '', alsoAllowed: readonly string[] = []): Printer {
  const { stdout, fs, cwd } = call.proc;
  const format = outputFormat(call);
  let printed = 0;
  switch (format.toLowerCase()) {
    case '':
      return (object) => stdout.write(names(object, operation && ` ${operation}`));
    case 'name':
      return (object) => stdout.write(names(object, ''));
    case 'json':
      return (object) => stdout.write(`${toJson(visibleFields(call, object), 4)}\n`, true);
    case 'yaml':
      return (object) => stdout.write((printed++ > 0 ? '---\n' : '') + toYaml(visibleFields(call, object)), true);
  }
  const { name, argument } = splitFormat(call);
  if (!TEMPLATE_FORMATS.includes(name) && !JSONPATH_FORMATS.includes(name)) {
    const allowed = [...OBJECT_FORMATS, ...alsoAllowed].sort().join(',');
    throw new KubectlError(
      `unable to match a printer suitable for the output format ${quote(format)}, allowed formats are: ${allowed}`,
    );
  }
  if (argument === '') throw new KubectlError('template format specified but no template given');
  const source = name.endsWith('file')
    ? readFile(fs, cwd, argument, `error reading --template ${argument}, `)
    : argument;
  if (TEMPLATE_FORMATS.includes(name)) return templatePrinter(call, source);
  return jsonPathPrinter(call, source, name === 'jsonpath-as-json');
}

export function asList(items: readonly object[]): object {
  return { apiVersion: 'v1', items, kind: 'List', metadata: { resourceVersion: '' } };
}

/** Splits `-o NAME=ARGUMENT`, or takes the argument from `--template`. */
export function splitFormat(call: Invocation): { name: string; argument: string } {
  const format = outputFormat(call);
  const template = call.flags.string('template');
  const equals = format.indexOf('=');
  if (template || equals < 0) return { name: format, argument: template };
  return { name: format.slice(0, equals), argument: format.slice(equals + 1) };
}

export function itemsOf(object: object): object[] | undefined {
  return 'items' in object && Array.isArray(object.items) ? (object.items as object[]) : undefined;
}

function names(object: object, suffix: string): string {
  const items = (itemsOf(object) ?? [object]) as Parameters<typeof qualifiedName>[0][];
  return items.map((item) => `${qualifiedName(item)}${suffix}\n`).join('');
}

/** JSON and YAML leave out managedFields unless asked. */
export function visibleFields({ flags }: Invocation, object: object): object {
  return flags.bool('show-managed-fields') ? object : withoutManagedFields(object);
}

export function withoutManagedFields(object: object): object {
  const items = itemsOf(object);
  if (items) return { ...object, items: items.map(withoutManagedFields) };
  if (!isObject(object)) return object;
  if (isObject(object.object)) return { ...object, object: withoutManagedFields(object.object) };
  if (!isObject(object.metadata)) return object;
  return { ...object, metadata: { ...object.metadata, managedFields: undefined } };
}

function allowsMissingKeys({ flags }: Invocation): boolean {
  return !flags.has('allow-missing-template-keys') || flags.bool('allow-missing-template-keys');
}

function debugging(error: Error, source: string): string {
  return `Error executing template: ${error.message}. Printing more information for debugging the template:\n\ttemplate was:\n\t\t${source}\n`;
}

function jsonPathPrinter(call: Invocation, source: string, asJson: boolean): Printer {
  let path: JsonPath;
  try {
    path = new JsonPath(source, allowsMissingKeys(call));
  } catch (error) {
    if (!(error instanceof JsonPathError)) throw error;
    throw new KubectlError(`error parsing jsonpath ${source}, ${error.message}`);
  }
  return (object) => {
    try {
      call.proc.stdout.write(asJson ? path.printJson(object) : path.print(object));
    } catch (error) {
      if (!(error instanceof JsonPathError)) throw error;
      const given = `\tobject given to jsonpath engine was:\n\t\t${formatGoSyntax(object)}\n\n`;
      throw new KubectlError(`error executing jsonpath ${quote(source)}: ${debugging(error, source)}${given}\n`);
    }
  };
}

function templatePrinter(call: Invocation, source: string): Printer {
  const { stdout } = call.proc;
  let template: ReturnType<typeof parseTemplate>;
  try {
    template = parseTemplate(source);
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    throw new KubectlError(`error parsing template ${source}, ${error.message}`);
  }
  return (object) => {
    const { text, error } = runTemplate(template, object, allowsMissingKeys(call));
    stdout.write(text);
    if (!error) return;
    stdout.write(`${debugging(error, source)}\traw data was:\n\t\t${toJson(object)}\n`);
    stdout.write(`\tobject given to template engine was:\n\t\t${formatValue(object)}\n\n`);
    throw new KubectlError(`error executing template ${quote(source)}: ${error.message}`);
  };
}
