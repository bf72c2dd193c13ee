import { decodeHTMLStrict } from 'entities/decode';
import { Lexer, type MarkedToken, type Token } from 'marked';
import type { Inline } from '../../protocol/lesson';

/** A web page, or another place in the lab. */
const SAFE_LINK = /^(https?:\/\/|\?lesson=)/i;

export function inlines(tokens: Token[]): Inline[] {
  return (tokens as MarkedToken[]).map((token): Inline => {
    if (token.type === 'codespan') return { type: 'code', text: token.text };
    if (token.type === 'strong') return { type: 'strong', children: inlines(token.tokens) };
    if (token.type === 'em') return { type: 'emphasis', children: inlines(token.tokens) };
    if (token.type === 'link' && SAFE_LINK.test(token.href))
      return { type: 'link', href: token.href, children: inlines(token.tokens) };
    if (token.type === 'escape') return { type: 'text', text: token.text };
    if (token.type === 'br') return { type: 'text', text: ' ' };
    // Raw HTML, images and other links stay the text that the author typed.
    const text = token.raw.replaceAll('\n', ' ');
    return { type: 'text', text: token.type === 'text' ? decodeHTMLStrict(text) : text };
  });
}

export function compileInline(markdown: string): Inline[] {
  return inlines(Lexer.lexInline(markdown.trim()));
}
