import { type KeyboardEvent, memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { useLab } from '../store';
import { chooseFile } from './files';

export const PANEL_ID = 'editor-panel';

/** Memoized, because its parent renders on every keystroke and there may be thousands of tabs. */
export const FileTabs = memo(function FileTabs({ current }: { current: string }): ReactNode {
  const names = useLab(useShallow(({ files }) => files.map(({ name }) => name)));
  const list = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const tabs = list.current!;
    const tab = tabs.querySelector<HTMLElement>('[aria-selected="true"]');
    if (tab) tabs.scrollLeft = tab.offsetLeft - (tabs.clientWidth - tab.offsetWidth) / 2;
  }, [current, names]);

  function onKeyDown(event: KeyboardEvent): void {
    const at = names.indexOf(current);
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const index = (target + names.length) % names.length;
    chooseFile(names[index]!);
    list.current!.querySelectorAll('button')[index]?.focus({ preventScroll: true });
  }

  return (
    <div ref={list} className="file-tabs" role="tablist" aria-label="Files" onKeyDown={onKeyDown}>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          title={name}
          aria-selected={name === current}
          aria-controls={PANEL_ID}
          tabIndex={name === current ? 0 : -1}
          onClick={() => chooseFile(name)}
        >
          {name.split('/').at(-1)}
        </button>
      ))}
    </div>
  );
});
