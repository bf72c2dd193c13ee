import './terminal.css';
import { SquareTerminal } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import { ACTIONS, perform } from '../actions';
import { ActionButton } from '../controls/ActionButton';
import { TOUCH, useMedia } from '../media';
import { PauseButton } from '../shell/Clock';
import { KeyRow } from '../shell/KeyRow';
import { useLab } from '../store';
import { KEYS_HELP_ID, Prompt } from './Prompt';
import { interrupt, setLine } from './typed';
import { Transcript } from './Transcript';

function cancel(): void {
  setLine('');
  interrupt();
}

export function TerminalPane(): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const running = useLab(({ shell }) => shell.running);
  const held = useLab(({ clock }) => clock?.pace === 'paused' && clock.blocked);
  const isEmpty = useLab(({ transcript }) => transcript.length === 0);
  const touch = useMedia(TOUCH);
  const focusField = (): void => field.current?.focus({ preventScroll: true });

  // The button disappears once the transcript is empty, so the focus needs another place.
  function clear(): void {
    perform(ACTIONS.clearTerminal);
    if (!touch) focusField();
  }

  function hasSelection(): boolean {
    const { selectionStart, selectionEnd } = field.current!;
    return document.activeElement === field.current ? selectionStart !== selectionEnd : !!getSelection()?.toString();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.metaKey) return;
    if (!event.ctrlKey) return event.key.length === 1 ? focusField() : undefined;
    const key = event.shiftKey ? undefined : event.key.toLowerCase();
    if (key === 'v') focusField();
    if (key === 'l') perform(ACTIONS.clearTerminal);
    else if (key === 'c' && !hasSelection()) cancel();
    else return;
    event.preventDefault();
  }

  return (
    <section className="pane terminal" aria-label="Terminal">
      <div className="pane-bar">
        <h2 className="pane-title">
          <SquareTerminal aria-hidden />
          Terminal
        </h2>
        {running && <ActionButton action="interrupt" className="tinted small tone-red" title="Stop (Ctrl-C)" />}
        <p id={KEYS_HELP_ID} className="terminal-keys" hidden={touch}>
          <kbd>Tab</kbd> completes · <kbd>Esc</kbd> then <kbd>Tab</kbd> leaves
        </p>
        {!isEmpty && (
          <ActionButton
            action="clearTerminal"
            className="quiet small terminal-clear"
            title="Clear (Ctrl-L)"
            iconOnly
            onClick={clear}
          />
        )}
      </div>
      <div className="terminal-body" onKeyDown={onKeyDown} onClick={() => hasSelection() || focusField()}>
        <Transcript />
        <div role="status">
          {held && (
            <p className="terminal-paused">
              Time is paused, so this command is waiting. <PauseButton className="small" iconOnly={false} />
            </p>
          )}
        </div>
        <Prompt fieldRef={field} />
      </div>
      {touch && <KeyRow terminal onInterrupt={cancel} />}
    </section>
  );
}
