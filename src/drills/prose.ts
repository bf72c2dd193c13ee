import type { Block, Inline } from '../protocol/lesson';

/** Plain text in which `backticks` mark code. */
export function inlines(text: string): Inline[] {
  return text
    .split('`')
    .map((part, index): Inline & { text: string } => ({ type: index % 2 ? 'code' : 'text', text: part }))
    .filter((inline) => inline.text);
}

export const paragraph = (text: string): Block => ({ type: 'paragraph', children: inlines(text) });
export const heading = (text: string): Block => ({ type: 'heading', children: inlines(text) });
export const lessonLink = (text: string, id: string): Inline => ({
  type: 'link',
  href: `?lesson=${id}`,
  children: inlines(text),
});
export const bullets = (items: string[]): Block => ({
  type: 'list',
  ordered: false,
  items: items.map((item) => [paragraph(item)]),
});
/** Has a Run button. */
export const runnable = (commands: string[]): Block => ({ type: 'command', text: commands.join('\n') });
/** Is only to be read. */
export const listing = (commands: string[]): Block => ({ type: 'code', language: 'sh', text: commands.join('\n') });
