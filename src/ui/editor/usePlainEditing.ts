import {
  type ComponentProps,
  type KeyboardEvent,
  type RefObject,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { FileState } from '../../protocol/state';
import { editFile, isYaml, takeTextBeforeChange } from './files';
import { History } from './history';
import { columnAfter } from './indentation';
import { type Edit, fitPaste, noteCopy, type Selection } from './paste';

interface Editing {
  handlers: ComponentProps<'textarea'>;
  undo?(): void;
}

const histories = new Map<string, History>();

function historyOf({ name, text }: FileState): History {
  if (!histories.has(name)) histories.set(name, new History(text));
  return histories.get(name)!;
}

const selectionIn = ({ value, selectionStart, selectionEnd }: HTMLTextAreaElement): Selection => ({
  text: value,
  from: selectionStart,
  to: selectionEnd,
});

/** A text field knows only LF. */
const asShown = (text: string): string => text.replaceAll('\r\n', '\n');

/** Gives a text field indentation, pasting that fits, and undo. `onLineChange` follows each edit of whole lines. */
export function usePlainEditing(
  file: FileState,
  field: RefObject<HTMLTextAreaElement | null>,
  onLineChange: () => void,
): Editing {
  const escaped = useRef(false);
  const [canUndo, setCanUndo] = useState(false);

  // This must finish before the next key. Run later, it could note an outdated text, and during a burst of keys React
  // would take its waiting updates for an endless loop.
  useLayoutEffect(() => {
    const before = takeTextBeforeChange(file) ?? file.text;
    const history = historyOf({ ...file, text: before });
    history.note(before);
    history.note(file.text);
    // oxlint-disable-next-line react/set-state-in-effect -- the histories outlive the editor, so they are not state.
    setCanUndo(history.canUndo);
  }, [file]);

  function save(typing: boolean): void {
    const { value } = field.current!;
    const text = file.text.includes('\r\n') ? value.replaceAll('\n', '\r\n') : value;
    historyOf(file).note(text, typing);
    editFile(file.name, text);
  }

  function apply({ from, to, insert }: Edit): void {
    field.current!.setRangeText(insert, from, to, 'end');
    save(false);
    onLineChange();
  }

  function undoOrRedo(direction: 'undo' | 'redo'): void {
    const text = historyOf(file)[direction]();
    const [old, shown] = [field.current!.value, asShown(text)];
    let tail = 0;
    while (tail < Math.min(old.length, shown.length) && old.at(-1 - tail) === shown.at(-1 - tail)) tail++;
    field.current!.setRangeText(shown, 0, old.length);
    field.current!.setSelectionRange(shown.length - tail, shown.length - tail);
    editFile(file.name, text);
  }

  function paste(event: { preventDefault(): void }, clipboard: string): void {
    const edit = isYaml(file.name) && fitPaste(selectionIn(field.current!), clipboard);
    if (!edit) return;
    event.preventDefault();
    apply(edit);
  }

  function breakLine(event: Event): void {
    const { text, from, to } = selectionIn(field.current!);
    event.preventDefault();
    apply({ from, to, insert: `\n${' '.repeat(columnAfter(text.slice(0, from).split('\n').at(-1)!))}` });
  }

  // Touch keyboards send these without a key or a paste event.
  useEffect(() => {
    function onBeforeInput(event: InputEvent): void {
      const { inputType, data } = event;
      if (!event.cancelable) return;
      if (inputType === 'insertLineBreak') breakLine(event);
      else if (inputType === 'insertText' && data?.includes('\n')) paste(event, data);
      else if (inputType.startsWith('history')) {
        event.preventDefault();
        undoOrRedo(inputType === 'historyUndo' ? 'undo' : 'redo');
      }
    }
    const target = field.current!;
    target.addEventListener('beforeinput', onBeforeInput);
    return () => target.removeEventListener('beforeinput', onBeforeInput);
  });

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const indents = key === 'Tab' && !shiftKey && !escaped.current;
    const undoesOrRedoes = (ctrlKey || metaKey) && /^[zy]$/i.test(key);
    escaped.current = key === 'Escape';
    if (event.nativeEvent.isComposing || !(indents || undoesOrRedoes)) return;
    event.preventDefault();
    if (indents) apply({ ...selectionIn(event.currentTarget), insert: '  ' });
    else undoOrRedo(shiftKey || key === 'y' ? 'redo' : 'undo');
  }

  const onCopy = (): void => noteCopy(selectionIn(field.current!));
  return {
    handlers: {
      value: asShown(file.text),
      onChange: ({ nativeEvent }) => save(!/Paste|Cut|Drop/.test((nativeEvent as InputEvent).inputType)),
      onKeyDown,
      onPaste: (event) => paste(event, event.clipboardData.getData('text/plain')),
      onCopy,
      onCut: onCopy,
    },
    undo: canUndo ? () => undoOrRedo('undo') : undefined,
  };
}
