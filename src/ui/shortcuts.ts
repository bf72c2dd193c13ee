import { useEffect } from 'react';
import { ACTIONS, isEnabled, perform } from './actions';
import { openDialog, useDialog } from './dialogs/state';
import { useLab } from './store';

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

export function ariaKeys(keys: string): string {
  return keys.replace('Mod', IS_APPLE ? 'Meta' : 'Control');
}

export function displayKeys(keys: string): string {
  return keys.replace('Mod', IS_APPLE ? '⌘' : 'Ctrl');
}

function keysOf({ ctrlKey, metaKey, altKey, shiftKey, key }: KeyboardEvent): string {
  // Whether a sign needs Shift depends on the keyboard.
  if (key === '?') return key;
  const name = key?.length === 1 ? key.toUpperCase() : key;
  return [(ctrlKey || metaKey) && 'Mod', altKey && 'Alt', shiftKey && 'Shift', name].filter(Boolean).join('+');
}

/** Whether the key goes to a text field. The terminal's command line does not count while it is empty. */
function isTyping({ target }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) return false;
  return target.value !== '' || !target.closest('.terminal') || useLab.getState().shell.wantsInput;
}

function onKeyDown(event: KeyboardEvent): void {
  const keys = keysOf(event);
  const action = Object.values(ACTIONS).find((each) => each.keys === keys && isEnabled(each, useLab.getState()));
  if (!action || (action.scope === 'not-typing' && isTyping(event))) return;
  // The clicker works wherever the focus is.
  if (action.scope === 'presenting') openDialog(null);
  else if (useDialog.getState()) return;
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
