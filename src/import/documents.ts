// From what kubectl printed to objects. A list is read item by item, so that a long one can show progress.

import { isObject, type Json, type JsonObject } from '../base/json';
import { YamlError, YamlLimitError } from '../base/yaml/cursor';
import { yamlToJson } from '../base/yaml/values';
import { cutShort, ImportRefusal } from './refusal';

/** A part of the text, by offsets. */
type Span = [from: number, to: number];

export interface Item {
  /** From the list, for those whose items name none. */
  kind: string | undefined;
  read(): Json;
}

export interface Documents {
  items: Item[];
  /** How many containers' logs were passed over. */
  logs: number;
}

/** A line that starts at the margin. Anything else belongs to the one above. */
const AT_MARGIN = /^\S.*/gm;
const LOG_START = /^==== START (logs for container .*) ====$/;
const YAML_KEY = /^([a-z][A-Za-z]*):(?: (.*))?$/;

/** What people paste in place of YAML or JSON. */
const MISTAKES: [RegExp, string][] = [
  [
    /^(NAMESPACE|NAME) {2,}[A-Z]/m,
    'This is a table, which leaves out most of what decides where Pods go. Run the command again with `-o yaml`.',
  ],
  [/^Name: {2,}\S/m, 'This is the output of `kubectl describe`. Use `kubectl get` with `-o yaml`.'],
];
const KUBECTL_ERROR = /^(error:|Error from server|The connection to the server|Unable to connect).*/m;

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

function parseYaml(text: string, [from, to]: Span): Json {
  try {
    return yamlToJson(text.slice(from, to));
  } catch (error) {
    if (error instanceof YamlLimitError)
      throw new ImportRefusal(`The object at line ${lineAt(text, from)} ${error.message}.`);
    if (!(error instanceof YamlError)) throw error;
    throw new ImportRefusal(
      `Line ${lineAt(text, from) + error.line} is not valid YAML: ${error.problem}. Part of the output may be missing, or its lines may have been wrapped.`,
    );
  }
}

const itemKind = (kind: Json | undefined): string | undefined =>
  /^(.+)List$/.exec(typeof kind === 'string' ? kind : '')?.[1];

function itemsOf(document: Json): Item[] {
  if (!isObject(document)) return [];
  const { items = [document], kind } = document;
  return (Array.isArray(items) ? items : []).map((item) => ({ kind: itemKind(kind), read: () => item }));
}

/** One YAML document, which ends where a key comes again: outputs that were appended have no `---` between them. */
class YamlDocument {
  readonly keys = new Map<string, string>();
  readonly entries: Span[] = [];
  readonly span: Span;

  constructor(from: number) {
    this.span = [from, from];
  }

  items(text: string): Item[] {
    const kind = this.keys.get('kind');
    if (!this.keys.has('items')) {
      if (this.entries.length > 0 || kind?.endsWith('List')) throw cutShort('start');
      return kind ? itemsOf(parseYaml(text, this.span)) : [];
    }
    if (!kind?.endsWith('List')) throw cutShort('end');
    if (this.entries.length === 0) return itemsOf(parseYaml(text, this.span));
    return this.entries.map((span) => ({
      kind: itemKind(kind),
      read: () => (parseYaml(text, span) as Json[])[0] ?? null,
    }));
  }
}

/** kubectl's JSON closes at the margin, and `jq -c` puts all of it on one line. */
function readJson(text: string, from: number, firstLine: string): { document: JsonObject; end: number } {
  const isOneLine = firstLine.trimEnd().endsWith('}');
  const close = isOneLine ? from + firstLine.length - 2 : text.indexOf('\n}', from);
  if (close < 0) throw cutShort('end');
  try {
    return { document: JSON.parse(text.slice(from, close + 2)) as JsonObject, end: close + 2 };
  } catch {
    throw new ImportRefusal(
      `The JSON that starts at line ${lineAt(text, from)} is not valid. Part of it may be missing, or its lines may have been wrapped.`,
    );
  }
}

function whyEmpty(text: string): string {
  const failure = KUBECTL_ERROR.exec(text)?.[0];
  if (failure) return `kubectl did not print the cluster. It said: ${failure.slice(0, 300)}`;
  return (
    MISTAKES.find(([pattern]) => pattern.test(text))?.[1] ??
    'This holds no Kubernetes objects. It should be what `kubectl get` prints with `-o yaml` or `-o json`.'
  );
}

/** Lines that are no part of a document, such as a shell's prompt or a warning, are passed over. */
export function readDocuments(printed: string): Documents {
  const text = printed.replace(/^\ufeff/gm, '').replaceAll('\r\n', '\n');
  const found: Item[][] = [];
  let logs = 0;
  let yaml: YamlDocument | undefined;
  let open: Span[] = [];
  const endYaml = (): void => {
    if (yaml) found.push(yaml.items(text));
    yaml = undefined;
  };

  const lines = new RegExp(AT_MARGIN);
  for (let match; (match = lines.exec(text));) {
    const { 0: line, index } = match;
    if (line.startsWith('#')) continue;
    for (const span of open) span[1] = index;
    open = [];
    const [, key, value = ''] = YAML_KEY.exec(line.trimEnd()) ?? [];
    const log = LOG_START.exec(line)?.[1];
    if (key && key !== 'error' && key !== 'warning') {
      if (yaml?.keys.has(key)) endYaml();
      yaml ??= new YamlDocument(index);
      yaml.keys.set(key, value);
      open = [yaml.span];
    } else if (line.startsWith('- ')) {
      yaml ??= new YamlDocument(index);
      const entry: Span = [index, index];
      // Other lists at the margin, such as a Role's rules, are fields of a single object.
      if ([undefined, 'items'].includes([...yaml.keys.keys()].at(-1))) yaml.entries.push(entry);
      open = [yaml.span, entry];
    } else if (log) {
      endYaml();
      lines.lastIndex = text.indexOf(`==== END ${log} ====`, index) + 1;
      if (lines.lastIndex === 0) throw cutShort('end');
      logs++;
    } else if (line.startsWith('{')) {
      endYaml();
      const { document, end } = readJson(text, index, line);
      found.push(itemsOf(document));
      lines.lastIndex = end;
    } else if (line.startsWith('}')) throw cutShort('start');
    else if (line.startsWith('---')) endYaml();
  }
  for (const span of open) span[1] = text.length;
  endYaml();

  const items = found.flat();
  if (items.length === 0) throw new ImportRefusal(whyEmpty(text));
  return { items, logs };
}
