import { decodeHTMLStrict } from 'entities/decode';
import { Lexer, Tokenizer, type MarkedToken, type Token, type Tokens } from 'marked';
import type { Inline } from '../../protocol/lesson';
import { IMAGE_NAME, type Images } from './images';
import { placed, type Place } from './mistakes';

/** A web page, or another place in the lab. */
const SAFE_LINK = /^(https?:\/\/|\?lesson=)/i;

/** The words and the path of an image, whose path may hold spaces, backslashes and pairs of brackets. */
const PLAIN_IMAGE = /^!\[([^[\]]*)\]\( *((?:[^()<>"\n]|\([^()\n]*\)){1,300}?)(?: +"[^"\n]*")? *\)/;

/** Markdown wants `my%20nodes.png`, and people write a file's name as it is. */
class FileNameTokenizer extends Tokenizer {
  override link(source: string): Tokens.Link | Tokens.Image | undefined {
    const [raw, text = '', href = ''] = PLAIN_IMAGE.exec(source) ?? [];
    if (!raw || !IMAGE_NAME.test(href)) return super.link(source);
    return { type: 'image', raw, href, title: null, text, tokens: this.lexer.inlineTokens(text) };
  }
}

export const createLexer = (): Lexer => new Lexer({ gfm: true, tokenizer: new FileNameTokenizer() });

function plainText(tokens: Token[]): string {
  return (tokens as Tokens.Generic[])
    .map(({ tokens: within, text = ' ' }) => (within ? plainText(within) : (text as string)))
    .join('');
}

export function inlines(tokens: Token[], start: Place, images: Images): Inline[] {
  return [...placed(tokens as MarkedToken[], start)].map(([token, place]): Inline => {
    const within = (children: Token[]): Inline[] => inlines(children, place, images);
    if (token.type === 'codespan') return { type: 'code', text: token.text };
    if (token.type === 'strong') return { type: 'strong', children: within(token.tokens) };
    if (token.type === 'em') return { type: 'emphasis', children: within(token.tokens) };
    if (token.type === 'link' && SAFE_LINK.test(token.href))
      return { type: 'link', href: token.href, children: within(token.tokens) };
    if (token.type === 'image') {
      const alt = decodeHTMLStrict(plainText(token.tokens)).replace(/\s+/g, ' ').trim();
      const src = images.sourceOf(token.href, alt, place);
      if (src) return { type: 'image', src, text: alt };
    }
    if (token.type === 'escape') return { type: 'text', text: token.text };
    if (token.type === 'br') return { type: 'text', text: ' ' };
    // Raw HTML, other images and other links stay the text that the author typed.
    const text = token.raw.replaceAll('\n', ' ');
    return { type: 'text', text: token.type === 'text' ? decodeHTMLStrict(text) : text };
  });
}
