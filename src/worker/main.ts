import type { Request } from '../protocol/messages';
import { Host } from './host';

const host = new Host((message) => self.postMessage(message), reportError);
self.addEventListener('message', (event: MessageEvent<Request>) => host.receive(event.data));
