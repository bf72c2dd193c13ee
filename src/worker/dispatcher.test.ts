import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { Dispatcher } from './dispatcher';

const [{ lesson }] = loadLessons('content/playground');

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }));
afterEach(() => void vi.useRealTimers());

/** Gives a function that sends requests all at once, and returns what the worker posts until the last is answered. */
async function opened() {
  let id = 0;
  let posted = [];
  const dispatcher = new Dispatcher(
    (message) => posted.push(message),
    (error) => expect.unreachable(String(error)),
  );
  async function send(...requests) {
    posted = [];
    for (const [method, ...args] of requests) dispatcher.receive({ id: ++id, method, args });
    while (!posted.some((message) => message.id === id)) await vi.advanceTimersByTimeAsync(0);
    return posted.filter(({ type }) => type !== 'save');
  }
  await send(['open', { lesson }], ['setPace', 'paused']);
  return send;
}

it('sends one update for a burst of keystrokes, and then each result in order', async () => {
  const send = await opened();
  const [update, ...results] = await send(...['a', 'ab', 'abc'].map((text) => ['writeFile', 'notes.txt', text]));
  expect(update.files).toContainEqual(expect.objectContaining({ name: 'notes.txt', text: 'abc' }));
  expect(results).toMatchObject([3, 4, 5].map((id) => ({ type: 'result', id })));
});

it('sends the text of only the file that changed', async () => {
  const send = await opened();
  await send(['run', 'rm -f *; echo 1 > a; echo 2 > b; echo 3 > c']);
  expect((await send(['writeFile', 'b', 'new']))[0].files).toMatchObject(['a', { name: 'b', text: 'new' }, 'c']);
  expect((await send(['run', 'rm a']))[0].files).toEqual(['b', 'c']);
  expect((await send(['run', 'true']))[0].files).toBeUndefined();
});

it('runs a command on the text that was typed just before it', async () => {
  const send = await opened();
  const posted = await send(['writeFile', 'notes.txt', 'typed'], ['run', 'cat notes.txt']);
  expect(posted.map(({ type }) => type)).toEqual(['update', 'result', 'result']);
  expect(posted.at(-1).value.stdout).toBe('typed');
});
