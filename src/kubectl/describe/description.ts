import { byText } from '../../base/json';
import { sortedEntries } from '../../cluster/go-format';
import { controllerOf, type KubeObject, type meta } from '../../cluster/types';
import { alignTabs, escapeTerminal } from '../printers/columns';
import { labelPairs } from '../printers/tables/column';

type Value = string | number | boolean | undefined;

const LONGEST_ANNOTATION = 140;
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** `Fri, 25 Dec 2026 17:43:37 +0000`. */
export function longTime(time: string | null | undefined): string {
  return time ? new Date(time).toUTCString().replace('GMT', '+0000') : 'Mon, 01 Jan 0001 00:00:00 +0000';
}

/** The text of `describe`: indented lines of cells, aligned at the end. */
export class Description {
  constructor(
    private readonly margin = '',
    private readonly output = { aligned: '', pending: '' },
  ) {}

  /** Writes to the same text, with more indentation. */
  indented(spaces = 2): Description {
    return new Description(this.margin + ' '.repeat(spaces), this.output);
  }

  line(...cells: Value[]): void {
    this.output.pending += `${this.margin}${escapeTerminal(cells.join('\t'))}\n`;
  }

  /** Writes a heading, and gives the level below it. */
  section(title: string): Description {
    this.line(`${title}:`);
    return this.indented();
  }

  fields(values: Record<string, Value>): void {
    for (const [label, value] of Object.entries(values)) this.line(`${label}:`, value);
  }

  /** Leaves out what is missing or empty. */
  optional(values: Record<string, Value>): void {
    this.fields(Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined && value !== '')));
  }

  /** One value a line, the first beside the label. */
  list(label: string, [first = '<none>', ...rest]: readonly string[]): void {
    this.line(`${label}:`, first);
    for (const value of rest) new Description('', this.output).line('', value);
  }

  /** Dashes underline each header, unless `rule` gives kubectl's own uneven ones. */
  table(headers: string[], rows: Value[][], rule = headers.map((header) => '-'.repeat(header.length))): void {
    for (const cells of [headers, rule, ...rows]) this.line(...cells);
  }

  annotations(annotations: meta.ObjectMeta['annotations']): void {
    const entries = sortedEntries(annotations).filter(([key]) => key !== LAST_APPLIED);
    const room = LONGEST_ANNOTATION - 2;
    const lines = entries.flatMap(([key, whole]) => {
      const value = whole.replace(/\n$/, '');
      if (key.length + value.length <= room && !value.includes('\n')) return `${key}: ${value}`;
      return [
        `${key}:`,
        ...value.split('\n').map((line) => `  ${line.slice(0, room)}${line.length > room ? '...' : ''}`),
      ];
    });
    this.list('Annotations', lines);
  }

  identity({ metadata: { name, namespace } }: KubeObject): void {
    this.optional({ Name: name, Namespace: namespace });
  }

  labelsAndAnnotations({ metadata }: KubeObject): void {
    this.list('Labels', labelPairs(metadata.labels));
    this.annotations(metadata.annotations);
  }

  /** Name, namespace, labels and annotations. */
  header(object: KubeObject): void {
    this.identity(object);
    this.labelsAndAnnotations(object);
  }

  controller(object: KubeObject): void {
    const owner = controllerOf(object);
    this.optional({ 'Controlled By': owner && `${owner.kind}/${owner.name}` });
  }

  /** What follows no longer lines up with what came before. */
  breakColumns(): void {
    this.output.aligned += alignTabs(this.output.pending);
    this.output.pending = '';
  }

  unaligned(): string {
    return this.output.pending;
  }

  toString(): string {
    this.breakColumns();
    return this.output.aligned;
  }
}

export function sortedBy<T>(items: readonly T[] | undefined, key: (item: T) => string | undefined): T[] {
  return (items ?? []).toSorted((a, b) => byText(key(a) ?? '', key(b) ?? ''));
}
