// The worker cannot be asked for a save as the page closes, so the page keeps the last keystrokes itself.

import { isObject } from '../../base/json';
import { chooseFile, useFiles } from '../editor/files';
import { attempt } from '../notices';
import { lab, useLab } from '../store';
import { setLine, unsentText } from '../terminal/typed';
import { savesAreHeld } from './saves';
import { readJson, writeText } from './storage';

/** Older typing is in a save, and another tab may have moved on from it. */
const RECENT_MS = 10_000;

function stash(key: string): void {
  if (savesAreHeld()) return;
  const { chosen, typed } = useFiles.getState();
  const recent = [...typed].filter(([, { at }]) => Date.now() - at < RECENT_MS);
  const files = Object.fromEntries(recent.map(([name, { text }]) => [name, text]));
  writeText(key, JSON.stringify({ line: unsentText(), chosen, files }));
}

function restoreFiles(files: unknown): void {
  if (!isObject(files) || savesAreHeld()) return;
  for (const [name, text] of Object.entries(files)) if (typeof text === 'string') attempt(lab.writeFile(name, text));
}

export function keepUnsavedText(lessonId: string): void {
  const key = `${lessonId}:unsaved`;
  const found = readJson(key);
  const stashed = isObject(found) ? found : {};
  if (typeof stashed.line === 'string') setLine(stashed.line);
  if (typeof stashed.chosen === 'string' && !useLab.getState().reveal) chooseFile(stashed.chosen);

  const stopWaiting = useLab.subscribe(({ status }) => {
    if (status !== 'ready') return;
    stopWaiting();
    restoreFiles(stashed.files);
    // A stash is removed while the page is in use, or after a crash it would overwrite newer work.
    const update = (): void => (document.hidden ? stash(key) : void writeText(key, undefined));
    if (!savesAreHeld()) update();
    document.addEventListener('visibilitychange', update);
    addEventListener('pagehide', () => stash(key));
  });
}
