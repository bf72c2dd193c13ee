import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import type { Block, Inline } from '../../protocol/lesson';
import { commandBlock, readFenceLine, snippetBlock } from './fence';
import { compileInline, inlines } from './inline';
import { after, refuse, type Mistakes, type Place } from './mistakes';
import { questionSchema } from './schema';
import { parseYaml } from './source';

/** A line of its own. What follows it is shown once the task is passed. */
const AFTER = /^:::after[ \t]*$/m;

/** Each token with the place where it starts. */
function* placed<T extends { raw: string }>(tokens: T[], start: Place): Generator<[T, Place]> {
  let place = start;
  for (const token of tokens) {
    yield [token, place];
    place = after(place, token.raw);
  }
}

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

/** Compiles the Markdown of one step, numbering its questions as it meets them. */
export class Prose {
  readonly places = new Map<Block, Place>();
  private readonly questionIds = new Set<string>();

  constructor(
    private readonly stepId: string,
    /** The file that a snippet is for, unless it names another. */
    private readonly file: string | undefined,
    private readonly mistakes: Mistakes,
  ) {}

  compile(markdown: string, start: Place): Block[] {
    return this.blocks(Lexer.lex(markdown), start);
  }

  private blocks(tokens: Token[], start: Place): Block[] {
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
        return { type: 'heading', children: inlines(token.tokens) };
      case 'paragraph':
      case 'text': {
        const marker = /^ *:::.*/m.exec(token.raw);
        if (marker)
          refuse(
            after(place, token.raw.slice(0, marker.index)),
            `the only marker is \`:::after\`, alone at the start of a line, and not \`${marker[0]}\``,
          );
        return { type: 'paragraph', children: inlines(token.tokens ?? []) };
      }
      case 'blockquote':
        return { type: 'callout', children: this.blocks(token.tokens, place) };
      case 'list':
        return {
          type: 'list',
          ordered: token.ordered,
          items: [...placed(token.items, place)].map(([item, itemPlace]) => this.blocks(item.tokens, itemPlace)),
        };
      case 'table': {
        const cells = (row: Tokens.TableCell[]): Inline[][] => row.map((cell) => inlines(cell.tokens));
        return { type: 'table', header: cells(token.header), rows: token.rows.map(cells) };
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
    const { value, placeOf } = parseYaml(yaml, start, questionSchema);
    const { id = String(this.questionIds.size + 1), ask, options } = value;
    if (this.questionIds.has(id)) refuse(placeOf('id'), `another question of this step has the id "${id}"`);
    this.questionIds.add(id);
    return {
      type: 'question',
      question: {
        id: `${this.stepId}/${id}`,
        kind,
        ask: compileInline(ask),
        options: options.map(({ text, correct, why }) => ({
          text: compileInline(text),
          correct,
          why: compileInline(why),
        })),
      },
    };
  }
}
