// Even naming `localStorage` throws in some frames, so every use is guarded.

import { shortHash } from '../../base/hash';
import { isObject, own } from '../../base/json';
import { IS_FRAMED, OPTIONS } from '../url';

type Store = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

const PREFIX = 'daemonset-lab:';

/** A frame with no `id` is told from its neighbours by what it shows and where it stands. */
function defaultId(): string | undefined {
  if (!IS_FRAMED) return undefined;
  const place = Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(window);
  return [OPTIONS.step, OPTIONS.steps, OPTIONS.panes, OPTIONS.nodes, OPTIONS.state, place].join();
}

let space = '';

/** Prefixes every storage key from now on, so that this embed's work is kept apart from that of others. */
export function setStorageId(id: string | undefined): void {
  space = id === undefined ? '' : `embed-${shortHash(id)}:`;
}
setStorageId(OPTIONS.id ?? defaultId());

function parse(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? 'null');
  } catch {
    return null;
  }
}

function namedItems(): Record<string, string | undefined> {
  const items = window.name.startsWith(PREFIX) && parse(window.name.slice(PREFIX.length));
  return isObject(items) ? (items as Record<string, string>) : {};
}

/** A frame's name outlasts its page, so a slide deck that unloads the lab and loads it again finds the work there. */
const frameName: Store = {
  getItem: (key) => own(namedItems(), key) ?? null,
  setItem: (key, text) => void (window.name = PREFIX + JSON.stringify({ ...namedItems(), [key]: text })),
  removeItem: (key) => void (window.name = PREFIX + JSON.stringify({ ...namedItems(), [key]: undefined })),
};

function reach(name: 'localStorage' | 'sessionStorage'): Store | undefined {
  try {
    return window[name] ?? undefined;
  } catch {
    return IS_FRAMED ? frameName : undefined;
  }
}

/** `tab` is for what this tab alone should remember. */
type Scope = 'browser' | 'tab';

const storeOf = (scope: Scope): Store | undefined => reach(scope === 'tab' ? 'sessionStorage' : 'localStorage');

export function readText(key: string, scope: Scope = 'browser'): string | undefined {
  try {
    return storeOf(scope)?.getItem(PREFIX + space + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Removes the key when there is no text. Answers false where storage is blocked or full. */
export function writeText(key: string, text: string | undefined, scope: Scope = 'browser'): boolean {
  try {
    const store = storeOf(scope);
    if (text === undefined) store?.removeItem(PREFIX + space + key);
    else store?.setItem(PREFIX + space + key, text);
    return store !== undefined;
  } catch {
    return false;
  }
}

/** Whether what is written outlasts the page that holds the lab. */
export function isLasting(): boolean {
  return storeOf('browser') !== frameName;
}

export function readJson(key: string): unknown {
  return parse(readText(key));
}
