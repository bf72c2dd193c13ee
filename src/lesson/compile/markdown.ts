import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import type { Block, Inline } from '../../protocol/lesson';
import { isPlayed } from '../../protocol/presenter';
import { flatten } from '../../protocol/steps';
import { commandBlock, readFenceLine, snippetBlock } from './fence';
import type { Images } from './images';
import { createLexer, inlines } from './inline';
import { after, placed, refuse, type Mistakes, type Place } from './mistakes';
import { questionSchema } from './schema';
import { parseYaml } from './source';

/** A line of its own. What follows it is shown once the task is passed. */
const AFTER = /^:::after[ \t]*$/m;

/** Parts a step's Markdown at each `:::after` that is not inside a code block. */
export function splitAtAfter(markdown: string): string[] {
  const parts: string[] = [];
  for (const piece of markdown.split(AFTER)) {
    const last = Lexer.lex(parts.at(-1) ?? '').at(-1) as MarkedToken | undefined;
    parts.push(last?.type === 'code' && isUnclosed(last) ? `${parts.pop()}:::after${piece}` : piece);
  }
  return parts;
}

/** A code block also counts as unclosed if it runs into the opening line of the next one. */
function isUnclosed({ raw, text }: Tokens.Code): boolean {
  const fence = /^ {0,3}(`{3,}|~{3,})/.exec(raw)?.[1];
  if (!fence) return false;
  const closed = new RegExp(`\\n\\s*${fence}+\\s*$`).test(raw);
  return !closed || new RegExp(`^${fence}\\w+`, 'm').test(text);
}

/**
 * A code block that is not indented ends a list, and what follows is a new one. That keeps its written number, unless
 * the author has numbered every item `1.`, as Markdown allows: then it counts on.
 */
function numberLists(tokens: MarkedToken[]): void {
  let next: number | undefined;
  for (const token of tokens) {
    if (token.type === 'list' && token.ordered) {
      const isAllOnes = token.items.every(({ raw }) => Number.parseInt(raw) === 1);
      if (isAllOnes && next) token.start = next;
      next = isAllOnes ? Number(token.start) + token.items.length : undefined;
    } else if (token.type !== 'code' && token.type !== 'space') next = undefined;
  }
}

/** Compiles the Markdown of one step, numbering its questions as it meets them. */
export class Prose {
  readonly places = new Map<Block, Place>();
  private readonly questionIds = new Set<string>();

  constructor(
    private readonly stepId: string,
    /** The file that a snippet is for, unless it names another. */
    private readonly file: string | undefined,
    private readonly mistakes: Mistakes,
    private readonly images: Images,
  ) {}

  compile(markdown: string, start: Place): Block[] {
    return this.blocks(createLexer().lex(markdown), start);
  }

  /** For a setting whose Markdown is only read, and never played. */
  toRead(markdown: string, start: Place): Block[] {
    const blocks = this.compile(markdown, start);
    for (const block of flatten(blocks).filter(isPlayed))
      this.mistakes.add(
        this.places.get(block)!,
        'this text is only read, so it cannot hold a command, its output, a snippet or a question (use a `text` block)',
      );
    return blocks;
  }

  /** For a setting that holds one line of Markdown. */
  inline(markdown: string, start: Place): Inline[] {
    return inlines(createLexer().inlineTokens(markdown.trim()), start, this.images);
  }

  private blocks(tokens: Token[], start: Place): Block[] {
    numberLists(tokens as MarkedToken[]);
    return [...placed(tokens as MarkedToken[], start)].flatMap(([token, place]) => {
      const block = this.mistakes.collect(() => this.block(token, place));
      if (block) this.places.set(block, place);
      return block ?? [];
    });
  }

  private block(token: MarkedToken, place: Place): Block | undefined {
    switch (token.type) {
      case 'space':
      case 'hr':
      case 'def':
        return undefined;
      case 'heading':
        return { type: 'heading', children: inlines(token.tokens, place, this.images) };
      case 'paragraph':
      case 'text': {
        const marker = /^ *:::.*/m.exec(token.raw);
        if (marker)
          refuse(
            after(place, token.raw.slice(0, marker.index)),
            `the only marker is \`:::after\`, alone at the start of a line, and not \`${marker[0]}\``,
          );
        return { type: 'paragraph', children: inlines(token.tokens ?? [], place, this.images) };
      }
      case 'blockquote':
        return { type: 'callout', children: this.blocks(token.tokens, place) };
      case 'list':
        return {
          type: 'list',
          ordered: token.ordered,
          ...(token.ordered && token.start !== 1 && { start: Number(token.start) }),
          items: [...placed(token.items, place)].map(([item, itemPlace]) => this.blocks(item.tokens, itemPlace)),
        };
      case 'table': {
        const cells = (row: Tokens.TableCell[], below: number): Inline[][] =>
          row.map((cell) => inlines(cell.tokens, { ...place, line: place.line + below }, this.images));
        const header = cells(token.header, 0);
        return { type: 'table', header, rows: token.rows.map((row, index) => cells(row, index + 2)) };
      }
      case 'code':
        return this.fence(token, place);
      default:
        return { type: 'paragraph', children: [{ type: 'text', text: token.raw.trim() }] };
    }
  }

  private fence(token: Tokens.Code, place: Place): Block {
    if (isUnclosed(token)) refuse(place, 'this code block is never closed');
    const { lang = '', text } = token;
    const { language, options } = readFenceLine(lang);
    if (['sh', 'bash', 'shell'].includes(language)) return commandBlock(text, options, place);
    if (['yaml', 'yml'].includes(language) && options.has('at')) return snippetBlock(text, options, this.file, place);
    if (language === 'output') return { type: 'output', text };
    if (language === 'predict' || language === 'quiz') return this.question(language, text, after(place, '\n'));
    return { type: 'code', language, text };
  }

  private question(kind: 'predict' | 'quiz', yaml: string, start: Place): Block {
    const { value, placeOf, textPlaceOf } = parseYaml(yaml, start, questionSchema);
    const { id = String(this.questionIds.size + 1), ask, options } = value;
    if (this.questionIds.has(id)) refuse(placeOf('id'), `another question of this step has the id "${id}"`);
    this.questionIds.add(id);
    return {
      type: 'question',
      question: {
        id: `${this.stepId}/${id}`,
        kind,
        ask: this.inline(ask, textPlaceOf('ask')),
        options: options.map(({ text, correct, why }, index) => ({
          text: this.inline(text, textPlaceOf('options', index, 'text')),
          correct,
          why: this.inline(why, textPlaceOf('options', index, 'why')),
        })),
      },
    };
  }
}
