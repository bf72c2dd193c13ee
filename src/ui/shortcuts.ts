import { useEffect } from 'react';
import { ACTIONS, isEnabled, perform } from './actions';
import { useLab } from './store';

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

export function ariaKeys(keys: string): string {
  return keys.replace('Mod', IS_APPLE ? 'Meta' : 'Control');
}

export function displayKeys(keys: string): string {
  return keys.replace('Mod', IS_APPLE ? '⌘' : 'Ctrl');
}

function keysOf({ ctrlKey, metaKey, altKey, shiftKey, key }: KeyboardEvent): string {
  return [(ctrlKey || metaKey) && 'Mod', altKey && 'Alt', shiftKey && 'Shift', key].filter(Boolean).join('+');
}

function onKeyDown(event: KeyboardEvent): void {
  const keys = keysOf(event);
  const action = Object.values(ACTIONS).find((each) => each.keys === keys && isEnabled(each, useLab.getState()));
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) perform(action);
}

export function useShortcuts(): void {
  useEffect(() => {
    // Capturing gets the keys before Monaco does.
    addEventListener('keydown', onKeyDown, true);
    return () => removeEventListener('keydown', onKeyDown, true);
  }, []);
}
