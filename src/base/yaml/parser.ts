import { LIMITS } from '../limits';
import { YamlError, YamlLimitError } from './cursor';
import type { Scanner, Token, TokenType } from './scanner';

export type YamlNode = { line: number } & (
  | { type: 'scalar'; text: string; plain: boolean; tag?: string }
  | { type: 'sequence'; items: YamlNode[] }
  | { type: 'mapping'; pairs: Pair[] }
  | { type: 'alias'; name: string; target: { node?: YamlNode } }
);
type Pair = [key: YamlNode, value: YamlNode];

/** Builds the tree of one document. Like kubectl, it leaves unread whatever follows the top node. */
export class Parser {
  private readonly anchors = new Map<string, { node?: YamlNode }>();
  private depth = 0;

  constructor(private readonly scanner: Scanner) {}

  document(): YamlNode {
    const hasDirectives = this.at('directive');
    while (this.accept('directive'));
    const explicit = this.accept('---');
    if (hasDirectives && !explicit) this.fail('did not find expected <document start>');
    const node = this.at('end') || (explicit && this.at('directive', '---', '...')) ? this.empty() : this.node();
    this.scanner.peek();
    return node;
  }

  private node(isMappingEntry = false): YamlNode {
    if (this.at('alias')) {
      const { text: name, line } = this.scanner.next();
      const target = this.anchors.get(name);
      if (!target) throw new YamlError(`unknown anchor '${name}' referenced`, line, 0);
      return { type: 'alias', name, target, line };
    }
    let anchor = this.accept('anchor');
    const tag = this.accept('tag');
    anchor ??= this.accept('anchor');
    if (tag && /^![\w-]+!/.test(tag.text)) throw new YamlError('found undefined tag handle', tag.line, tag.line);
    const target: { node?: YamlNode } = {};
    if (anchor) this.anchors.set(anchor.text, target);
    if (++this.depth > LIMITS.yamlDepth) throw new YamlLimitError(`nests deeper than ${LIMITS.yamlDepth} levels`);
    const node =
      this.content(isMappingEntry) ?? (anchor || tag ? this.empty() : this.fail('did not find expected node content'));
    this.depth--;
    return (target.node = node.type === 'scalar' && tag ? { ...node, tag: tag.text } : node);
  }

  private content(isMappingEntry: boolean): YamlNode | undefined {
    const { type, text, line } = this.scanner.peek();
    // A list may stand at the same indentation as its key.
    if (type === '-' && isMappingEntry) return { type: 'sequence', items: this.items('?', ':'), line };
    if (!this.accept('plain', 'string', 'sequence', 'mapping', '[', '{')) return undefined;
    if (type === 'plain' || type === 'string') return { type: 'scalar', text, plain: type === 'plain', line };
    if (type === '[') return { type: 'sequence', items: this.bracketed(']', line, () => this.flowItem()), line };
    if (type === '{') return { type: 'mapping', pairs: this.bracketed('}', line, () => this.flowPair('}')), line };
    const node: YamlNode =
      type === 'sequence' ? { type, items: this.items(), line } : { type: 'mapping', pairs: this.pairs(), line };
    if (!this.accept('dedent'))
      this.fail(`did not find expected ${type === 'sequence' ? "'-' indicator" : 'key'}`, line);
    return node;
  }

  private items(...stops: TokenType[]): YamlNode[] {
    const items = [];
    while (this.accept('-')) items.push(this.at('-', 'dedent', ...stops) ? this.empty() : this.node());
    return items;
  }

  private pairs(): Pair[] {
    const entry = (): YamlNode => (this.at('?', ':', 'dedent') ? this.empty() : this.node(true));
    const pairs: Pair[] = [];
    while (this.accept('?')) pairs.push([entry(), this.accept(':') ? entry() : this.empty()]);
    return pairs;
  }

  private bracketed<T>(closer: ']' | '}', openedAt: number, entry: () => T): T[] {
    const entries: T[] = [];
    while (!this.accept(closer)) {
      if (entries.length && !this.accept(',')) this.fail(`did not find expected ',' or '${closer}'`, openedAt);
      if (!this.at(closer)) entries.push(entry());
    }
    return entries;
  }

  private flowItem(): YamlNode {
    const { type, line } = this.scanner.peek();
    return type === '?' ? { type: 'mapping', pairs: [this.flowPair(']')], line } : this.node();
  }

  private flowPair(closer: ']' | '}'): Pair {
    if (!this.accept('?')) return [this.node(), this.empty()];
    const key = this.at(':', ',', closer) ? this.empty() : this.node();
    return [key, this.accept(':') && !this.at(',', closer) ? this.node() : this.empty()];
  }

  private empty(): YamlNode {
    return { type: 'scalar', text: '', plain: true, line: this.scanner.peek().line };
  }

  private at(...types: TokenType[]): boolean {
    return types.includes(this.scanner.peek().type);
  }

  private accept(...types: TokenType[]): Token | undefined {
    return this.at(...types) ? this.scanner.next() : undefined;
  }

  private fail(problem: string, openedAt?: number): never {
    const { line } = this.scanner.peek();
    throw new YamlError(problem, line, line, openedAt);
  }
}
