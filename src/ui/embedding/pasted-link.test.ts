import { expect, it } from 'vitest';
import { stateIn } from './pasted-link';

const lesson = { id: 'mine', steps: [{ id: 'a' }] };

it.each([
  'https://example.org/lab/?lesson=mine&step=a#state=3.ab-_c',
  ' <https://example.org/lab/index.html?lesson=mine#state=3.a\r\nb-_c>\n',
])('%j holds a state', (text) => expect(stateIn(text, lesson)).toBe('3.ab-_c'));

it.each([
  ['', 'not a link'],
  ['https://example.org/?lesson=mine&step=a', 'not a link'],
  ['https://example.org/?lesson=other&step=a#state=3.a', 'another lesson'],
  ['https://example.org/?lesson=mine&step=b#state=3.a', 'another part'],
])('%j is refused', (text, reason) => expect(() => stateIn(text, lesson)).toThrow(reason));
