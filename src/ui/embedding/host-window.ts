// Sends messages to the page that embeds the lab, and receives its calls.

import { isObject, own } from '../../base/json';
import { type LabCalls, type LabReport, PROTOCOL, PROTOCOL_VERSION } from '../../protocol/embed';
import { messageOf } from '../notices';

export type Handlers = {
  [M in keyof LabCalls]: (...args: Parameters<LabCalls[M]>) => Promise<ReturnType<LabCalls[M]>>;
};

/** How many strings each call takes. */
const ARITY: Record<keyof LabCalls, number> = {
  run: 1,
  goToStep: 1,
  reset: 0,
  getResult: 0,
  getState: 0,
  setState: 1,
  setStyle: 2,
};
const MOST_UNSENT = 200;

/** A page with no origin, such as a local file, cannot be addressed, so it is told nothing. */
let hostOrigin = [location.ancestorOrigins?.[0], document.referrer && new URL(document.referrer).origin].find(
  (origin) => origin && origin !== 'null',
);
let unsent: object[] = [];

export function postToHost(message: object): void {
  if (hostOrigin) parent.postMessage(message, hostOrigin);
  else unsent = [...unsent, message].slice(-MOST_UNSENT);
}

export function report(message: LabReport): void {
  postToHost({ protocol: PROTOCOL, version: PROTOCOL_VERSION, ...message });
}

async function answer(handlers: Handlers, { version, method, args = [] }: Record<string, unknown>): Promise<unknown> {
  if (version !== PROTOCOL_VERSION) throw new Error(`This lab speaks version ${PROTOCOL_VERSION} of the protocol.`);
  const arity = typeof method === 'string' ? own(ARITY, method) : undefined;
  if (arity === undefined) throw new Error(`The methods are ${Object.keys(ARITY).join(', ')}.`);
  if (!Array.isArray(args) || args.length !== arity || args.some((each) => typeof each !== 'string'))
    throw new Error(`${method as string} takes ${['no arguments', 'one string', 'two strings'][arity]}.`);
  const handler: (...args: string[]) => Promise<unknown> = handlers[method as keyof LabCalls];
  return handler(...(args as string[]));
}

export function listenToHost(handlers: Handlers | Promise<Handlers>): void {
  addEventListener('message', ({ source, origin, data }: MessageEvent<unknown>) => {
    if (source !== parent || origin === 'null' || !isObject(data) || data.protocol !== PROTOCOL) return;
    const { id } = data;
    if (typeof id !== 'number' && typeof id !== 'string') return;
    hostOrigin = origin;
    for (const message of unsent.splice(0)) postToHost(message);
    Promise.resolve(handlers)
      .then((ready) => answer(ready, data))
      .then(
        (result) => report({ id, result }),
        (error: unknown) => report({ id, error: messageOf(error) }),
      );
  });
}
