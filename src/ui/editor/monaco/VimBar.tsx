import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from '../../controls/Button';
import { Ticked } from '../../controls/Ticked';
import { attempt } from '../../notices';
import { useLab } from '../../store';
import type { CodeEditor } from './monaco';

const HINTS = {
  normal: '`i` to type, `:wq` to save and close, `:q!` to discard',
  other: '`Esc`, then `:wq` to save and close',
};

function focusTerminal(): void {
  document.querySelector<HTMLElement>('.terminal textarea')?.focus({ preventScroll: true });
}

/** Gives the editor vim's keys for as long as it is shown. */
export function VimBar({ editor, onTurnOff }: { editor: CodeEditor; onTurnOff(): void }): ReactNode {
  const commandLine = useRef<HTMLDivElement>(null);
  const [mode, setMode] = useState<string>();

  useEffect(() => {
    let isShown = true;
    let detach: (() => void) | undefined;
    attempt(
      import('./vim').then(({ attachVim }) => {
        if (!isShown || !commandLine.current) return;
        detach = attachVim(editor, commandLine.current, setMode);
        setMode('normal');
        editor.focus();
      }),
    );
    return () => {
      isShown = false;
      const focused = document.activeElement;
      // The library takes the focus as it goes.
      detach?.();
      if (useLab.getState().editing === null) focusTerminal();
      else if (focused instanceof HTMLElement && focused !== document.body) focused.focus();
    };
  }, [editor]);

  return (
    <div className="vim-bar" role="group" aria-label="vim">
      <p role="status">
        <strong>vim: {mode ?? 'loading'}</strong> {mode && <Ticked text={HINTS[mode === 'normal' ? mode : 'other']} />}
      </p>
      <Button className="quiet small" label="Turn vim off" onClick={onTurnOff} />
      <div ref={commandLine} className="vim-command" aria-live="polite" />
    </div>
  );
}
