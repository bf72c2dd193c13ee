import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import type { Block, Inline } from '../../protocol/lesson';
import { questionSchema } from './schema';
import { parseYaml, refuse, type Place } from './source';

const SAFE_LINK = /^https?:\/\//i;

function inlines(tokens: Token[]): Inline[] {
  return (tokens as MarkedToken[]).flatMap((token): Inline[] => {
    if (token.type === 'codespan') return [{ type: 'code', text: token.text }];
    if (token.type === 'strong') return [{ type: 'strong', children: inlines(token.tokens) }];
    if (token.type === 'em') return [{ type: 'emphasis', children: inlines(token.tokens) }];
    if (token.type === 'link' && SAFE_LINK.test(token.href))
      return [{ type: 'link', href: token.href, children: inlines(token.tokens) }];
    if (token.type === 'escape') return [{ type: 'text', text: token.text }];
    // Raw HTML, images and other links stay the text that the author typed.
    return [{ type: 'text', text: token.raw.replaceAll('\n', ' ') }];
  });
}

export function compileInline(markdown: string): Inline[] {
  return inlines(Lexer.lexInline(markdown.trim()));
}

/** Compiles the Markdown of one step, numbering its questions as it meets them. */
export class Prose {
  private questions = 0;

  constructor(private readonly stepId: string) {}

  compile(markdown: string, start: Place): Block[] {
    return this.blocks(Lexer.lex(markdown), start);
  }

  private blocks(tokens: Token[], start: Place): Block[] {
    let { line } = start;
    return (tokens as MarkedToken[]).flatMap((token) => {
      const block = this.block(token, { ...start, line });
      line += token.raw.split('\n').length - 1;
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
      case 'text':
        return { type: 'paragraph', children: inlines(token.tokens ?? []) };
      case 'blockquote':
        return { type: 'callout', children: this.blocks(token.tokens, place) };
      case 'list':
        return {
          type: 'list',
          ordered: token.ordered,
          items: token.items.map((item) => this.blocks(item.tokens, place)),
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

  private fence({ lang, text }: Tokens.Code, place: Place): Block {
    const [language = '', option] = (lang ?? '').split(/\s+/);
    if (language === 'sh' || language === 'bash') {
      if (option && option !== 'now') refuse(place, `a command block takes only the option "now", not "${option}"`);
      return { type: 'command', text, ...(option && { now: true }) };
    }
    if (language === 'output') return { type: 'output', text };
    if (language !== 'predict' && language !== 'quiz') return { type: 'code', language, text };

    const { id, ask, options } = parseYaml(text, { ...place, line: place.line + 1 }, questionSchema).value;
    this.questions += 1;
    return {
      type: 'question',
      question: {
        id: `${this.stepId}/${id ?? this.questions}`,
        kind: language,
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
