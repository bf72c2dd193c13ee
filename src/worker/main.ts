import { LIFE_LOCK } from '../protocol/messages';
import type { Request } from '../protocol/methods';
import { Dispatcher } from './dispatcher';

const dispatcher = new Dispatcher((message) => self.postMessage(message), reportError);
self.addEventListener('message', (event: MessageEvent<Request>) => dispatcher.receive(event.data));

// A worker that is killed tells nobody, but its lock comes free. Where there are no locks, the page notices its silence.
self.navigator.locks
  ?.request(LIFE_LOCK + self.name, () => new Promise(() => self.postMessage({ type: 'alive' })))
  .catch(() => {});
