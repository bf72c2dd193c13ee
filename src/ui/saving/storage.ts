// Small texts in the browser's storage. Even naming `localStorage` throws in some frames, so every use is guarded.

import { shortHash } from '../../base/hash';
import { isObject, own } from '../../base/json';
import { IS_FRAMED, OPTIONS } from '../url';

const PREFIX = 'daemonset-lab:';

/** A frame with no `id` is told from its neighbours by what it shows and where it stands. */
function defaultId(): string | undefined {
  if (!IS_FRAMED) return undefined;
  const place = Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(window);
  return [OPTIONS.step, OPTIONS.steps, OPTIONS.panes, OPTIONS.nodes, OPTIONS.state, place].join();
}

export const spaceOf = (id: string | undefined): string => (id === undefined ? '' : `embed-${shortHash(id)}:`);

let space = spaceOf(OPTIONS.id ?? defaultId());

/** What keeps this embed's work apart from that of others. It begins each of its keys. */
export const currentSpace = (): string => space;

export function setStorageId(id: string): void {
  space = spaceOf(id);
}

export function parseJson(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? 'null');
  } catch {
    return null;
  }
}

type Store = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

function namedItems(): Record<string, string | undefined> {
  const items = window.name.startsWith(PREFIX) && parseJson(window.name.slice(PREFIX.length));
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

/** `tab` is for what this tab alone should remember, and `site` for keys that are outside this embed's space. */
type Scope = 'browser' | 'tab' | 'site' | 'site tab';

const storeOf = (scope: Scope): Store | undefined => reach(scope.includes('tab') ? 'sessionStorage' : 'localStorage');
const fullKey = (key: string, scope: Scope): string => PREFIX + (scope.includes('site') ? '' : space) + key;

export function readText(key: string, scope: Scope = 'browser'): string | undefined {
  try {
    return storeOf(scope)?.getItem(fullKey(key, scope)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Removes the key when there is no text. Answers false where storage is blocked or full. */
export function writeText(key: string, text: string | undefined, scope: Scope = 'browser'): boolean {
  try {
    const store = storeOf(scope);
    if (text === undefined) store?.removeItem(fullKey(key, scope));
    else store?.setItem(fullKey(key, scope), text);
    return store !== undefined;
  } catch {
    return false;
  }
}

export function readJson(key: string, scope: Scope = 'browser'): unknown {
  return parseJson(readText(key, scope));
}

/** The keys of every space, for the scope `site`. */
export function siteKeys(): string[] {
  const store = storeOf('site');
  const keys = Object.keys(store === frameName ? namedItems() : (store ?? {}));
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}
