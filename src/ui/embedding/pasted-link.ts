import type { Lesson } from '../../protocol/lesson';

/** The state in a link to one of these steps. Mail programs put line breaks and angle brackets round a long link. */
export function stateIn(text: string, { id, steps }: Lesson): string {
  const [, search, state] = /(\?[^#]*)#state=([^&>]+)/.exec(text.replaceAll(/\s/g, '')) ?? [];
  if (state === undefined) throw new Error('This is not a link to resume from. Paste the whole of it.');
  const query = new URLSearchParams(search);
  if (query.get('lesson') !== id) throw new Error('This link is for another lesson.');
  if (query.has('step') && !steps.some((step) => step.id === query.get('step')))
    throw new Error('This link is for another part of the lesson.');
  return state;
}
