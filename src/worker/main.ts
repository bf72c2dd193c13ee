import { LIFE_LOCK } from '../protocol/messages';
import type { Request } from '../protocol/methods';
import { Dispatcher } from './dispatcher';

const dispatcher = new Dispatcher((message) => self.postMessage(message), reportError);
self.addEventListener('message', (event: MessageEvent<Request>) => dispatcher.receive(event.data));

// A killed worker sends no event, but the page sees its lock come free. Without locks, the page notices that it is
// silent.
self.navigator.locks
  ?.request(LIFE_LOCK + self.name, () => new Promise(() => self.postMessage({ type: 'alive' })))
  .catch(() => {});
