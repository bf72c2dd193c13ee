import { isMap, isNode, isScalar, isSeq, parseDocument, stringify, type Node, type YAMLMap, type YAMLSeq } from 'yaml';
import { equal, isObject, own, type Json, type JsonObject } from '../../base/json';
import { looksLikeJson, readDocuments } from '../../kubectl/manifests/documents';

interface Splice {
  from: number;
  to: number;
  text: string;
}

/** The smallest edits that turn the text of one value into that of another. */
class Rewriter {
  readonly splices: Splice[] = [];
  private readonly indentSeq: boolean;

  constructor(private readonly text: string) {
    this.indentSeq = !/^( *)[\w-]+:\r?\n\1- /m.test(text);
  }

  render(value: Json, flow = false): string {
    const style = { indentSeq: this.indentSeq, collectionStyle: flow ? 'flow' : 'any' } as const;
    const options = {
      version: '1.1',
      lineWidth: 0,
      aliasDuplicateObjects: false,
      flowCollectionPadding: false,
    } as const;
    return stringify(value, { ...options, ...style }).replace(/\n$/, '');
  }

  /** False when the node cannot be edited in place, so that its parent must write it anew. */
  edit(node: unknown, before: Json | undefined, after: Json): boolean {
    if (equal(before, after)) return true;
    if (isMap(node) && !node.flow && isObject(before) && isObject(after)) return this.editMap(node, before, after);
    if (isSeq(node) && !node.flow && Array.isArray(before) && Array.isArray(after))
      return this.editSeq(node, before, after);
    return this.editInline(node, after);
  }

  private editInline(node: unknown, after: Json): boolean {
    const isCollection = typeof after === 'object' && after !== null;
    const inFlow = (isMap(node) || isSeq(node)) && node.flow === true && node.items.length > 0;
    const inLine = isScalar(node) && !node.type?.startsWith('BLOCK') && !isCollection;
    if (!(inFlow || inLine) || !node.range || node.range[0] === node.range[1]) return false;
    const quoted = isScalar(node) && node.type === 'QUOTE_DOUBLE' && typeof after === 'string';
    const text = quoted ? JSON.stringify(after) : this.render(after, true);
    if (text.includes('\n')) return false;
    this.splices.push({ from: node.range[0], to: node.range[1], text });
    return true;
  }

  private editMap(map: YAMLMap, before: JsonObject, after: JsonObject): boolean {
    const entries = map.items.flatMap(({ key, value }) => {
      if (!isScalar(key) || !key.range) return [];
      return { key: String(key.value), node: value, from: key.range[0], to: this.lineEnd(isNode(value) ? value : key) };
    });
    const [first, last] = [entries[0], entries.at(-1)];
    if (!first || !last || Object.keys(after).length === 0) return false;
    const column = first.from - this.lineStart(first.from);
    // A first key that shares its line with a dash cannot simply be taken out.
    if (own(after, first.key) === undefined && !this.startsLine(first.from)) return false;
    for (const { key, node, from, to } of entries) {
      const [was, is] = [own(before, key), own(after, key)];
      if (is === undefined) {
        if (was !== undefined) this.removeLines(from, to);
      } else if (!this.edit(node, was, is)) this.splices.push({ from, to, text: this.block({ [key]: is }, column) });
    }
    const added = Object.entries(after).filter(([key]) => own(before, key) === undefined);
    // New fields go above `containers` or `template`, which are long and would hide them.
    const long = entries.findIndex(({ key }) => key === 'containers' || key === 'template');
    if (added.length === 0) return true;
    if (long === 0) this.insertAbove(first.from, Object.fromEntries(added), column);
    else this.insertBelow((entries[long - 1] ?? last).to, Object.fromEntries(added), column);
    return true;
  }

  private editSeq(seq: YAMLSeq, before: Json[], after: Json[]): boolean {
    const items = seq.items.flatMap((node) =>
      isNode(node) && node.range
        ? { node, from: this.text.lastIndexOf('-', node.range[0] - 1), to: this.lineEnd(node) }
        : [],
    );
    const [first] = items;
    if (!first || items.length !== before.length || after.length === 0) return false;
    const column = first.from - this.lineStart(first.from);
    const shared = Math.min(before.length, after.length);
    let tail = 0;
    while (tail < shared && equal(before.at(-1 - tail), after.at(-1 - tail))) tail++;
    let head = 0;
    while (head < shared - tail && equal(before[head], after[head])) head++;
    items.slice(head, before.length - tail).forEach(({ node, from, to }, offset) => {
      const index = head + offset;
      const is = after[index] ?? null;
      if (index >= after.length - tail) this.removeLines(from, to);
      else if (!this.edit(node, before[index], is)) this.splices.push({ from, to, text: this.block([is], column) });
    });
    const added = after.slice(before.length - tail, after.length - tail);
    const previous = items[before.length - tail - 1];
    if (added.length === 0) return true;
    if (previous) this.insertBelow(previous.to, added, column);
    else this.insertAbove(first.from, added, column);
    return true;
  }

  private block(value: Json, column: number): string {
    return this.render(value).replace(/\n(?=.)/g, `\n${' '.repeat(column)}`);
  }

  private insertAbove(at: number, value: Json, column: number): void {
    if (at > column && this.startsLine(at)) return this.insertBelow(this.lineStart(at) - 1, value, column);
    this.splices.push({ from: at, to: at, text: `${this.block(value, column)}\n${' '.repeat(column)}` });
  }

  private insertBelow(at: number, value: Json, column: number): void {
    this.splices.push({ from: at, to: at, text: `\n${' '.repeat(column)}${this.block(value, column)}` });
  }

  private removeLines(from: number, to: number): void {
    this.splices.push({ from: Math.max(0, this.lineStart(from) - 1), to, text: '' });
  }

  private lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf('\n', offset - 1) + 1;
  }

  private startsLine(offset: number): boolean {
    return this.text.slice(this.lineStart(offset), offset).trim() === '';
  }

  /** The end of the last line that holds any of the node's content. Comments below it belong to what follows. */
  private lineEnd(node: Node): number {
    const last = isMap(node) && !node.flow ? node.items.at(-1) : undefined;
    const child = last ? (last.value ?? last.key) : isSeq(node) && !node.flow ? node.items.at(-1) : undefined;
    if (isNode(child)) return this.lineEnd(child);
    const end = this.text.indexOf('\n', (node.range?.[1] ?? 1) - 1);
    return end < 0 ? this.text.length : end;
  }
}

function editInPlace(source: string, before: Json, after: Json): string {
  const rewriter = new Rewriter(source);
  rewriter.edit(parseDocument(source, { uniqueKeys: false }).contents, before, after);
  let [text, done] = ['', 0];
  for (const { from, to, text: replacement } of rewriter.splices.sort((a, b) => a.from - b.from || a.to - b.to)) {
    text += source.slice(done, from) + replacement;
    done = to;
  }
  return text + source.slice(done);
}

/** The text of one YAML document, changed with its comments and layout kept, if any such edit reads back as `after`. */
export function editYaml(source: string, before: Json, after: Json): string | undefined {
  if (looksLikeJson(source)) return `${JSON.stringify(after, null, 2)}\n`;
  if (before === null) return `${source.trim() && source}${new Rewriter(source).render(after)}\n`;
  let [text, value]: [string, Json | undefined] = [source, before];
  // An edit under an anchor also changes its aliases, which a second pass puts right.
  for (let pass = 0; pass < 2 && value !== undefined; pass++) {
    text = editInPlace(text, value, after);
    [value] = readDocuments(text).values;
    if (equal(value, after)) return text;
  }
  return undefined;
}

/** As `editYaml`, but writes the document anew where it must. */
export function rewriteYaml(source: string, before: Json, after: Json): string {
  return editYaml(source, before, after) ?? `${new Rewriter(source).render(after)}\n`;
}
