import type { ReactNode } from 'react';
import { insertText } from '../text-field';

const press =
  (init: KeyboardEventInit) =>
  (field: HTMLTextAreaElement): void =>
    void field.dispatchEvent(new KeyboardEvent('keydown', { ...init, bubbles: true, cancelable: true }));

const KEYS: { label: string; text?: string; terminalOnly?: boolean; act(field: HTMLTextAreaElement): void }[] = [
  { label: 'Tab', act: press({ key: 'Tab' }) },
  ...['-', '|', '/', ':'].map((label) => ({ label, act: (field: HTMLTextAreaElement) => insertText(field, label) })),
  { label: 'Previous command', text: '↑', terminalOnly: true, act: press({ key: 'ArrowUp' }) },
];

/** The keys that a touch keyboard hides or lacks. They act on the field of the pane that holds them. */
export function KeyRow({ terminal, onInterrupt }: { terminal?: boolean; onInterrupt(): void }): ReactNode {
  return (
    // Pressing one must not take the focus, or the keyboard would close.
    <div className="key-row" role="group" aria-label="Keys" onMouseDown={(event) => event.preventDefault()}>
      {KEYS.filter(({ terminalOnly }) => terminal || !terminalOnly).map(({ label, text, act }) => (
        <button
          key={label}
          type="button"
          className="button"
          aria-label={text && label}
          onClick={({ currentTarget }) => {
            const field = currentTarget.closest('.pane')?.querySelector('textarea');
            field?.focus({ preventScroll: true });
            if (field) act(field);
          }}
        >
          {text ?? label}
        </button>
      ))}
      <button type="button" className="button" onClick={onInterrupt}>
        Ctrl-C
      </button>
    </div>
  );
}
