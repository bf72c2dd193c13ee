// The worker cannot be asked for a save as the page closes, so the page keeps the last keystrokes itself.

import { isObject } from '../../base/json';
import { chooseFile, recentlyTyped, useFiles } from '../editor/files';
import { attempt } from '../notices';
import { lab, useLab } from '../store';
import { setLine, unsentText } from '../terminal/typed';
import { useSaving } from './saves';
import { keyOf, type SaveSlot } from './slots';
import { readJson, writeText } from './storage';

export function keepUnsavedText(lessonId: string, slot: SaveSlot | undefined): void {
  const key = (): string => keyOf(lessonId, 'unsaved', useSaving.getState().slot.index);
  const stash = (): void =>
    void writeText(
      key(),
      JSON.stringify({ line: unsentText(), chosen: useFiles.getState().chosen, files: recentlyTyped() }),
    );

  const found = slot && readJson(keyOf(lessonId, 'unsaved', slot.index));
  const { line, chosen, files } = isObject(found) ? found : ({} as Record<string, unknown>);
  if (typeof line === 'string') setLine(line);
  if (typeof chosen === 'string' && !useLab.getState().reveal) chooseFile(chosen);

  const stopWaiting = useLab.subscribe(({ status }) => {
    if (status !== 'ready') return;
    stopWaiting();
    if (isObject(files) && useSaving.getState().slot.index === slot?.index)
      for (const [name, text] of Object.entries(files))
        if (typeof text === 'string') attempt(lab.writeFile(name, text));
    // A stash is removed while the page is in use, or after a crash it would overwrite newer work.
    const update = (): void => (document.hidden ? stash() : void writeText(key(), undefined));
    update();
    document.addEventListener('visibilitychange', update);
    addEventListener('pagehide', stash);
  });
}
