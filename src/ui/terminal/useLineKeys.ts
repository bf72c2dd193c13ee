import { type KeyboardEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { attempt } from '../notices';
import { lab, useLab } from '../store';
import { completed, type Edit, lineEnd, lineStart, replaceRange } from './line-editing';
import { endInput, enter, reopenContinued, setLine, usePrompt } from './typed';

interface LineKeys {
  onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void;
  /** What Tab found, when there was more than one. */
  candidates: string[];
}

const editOf = (field: HTMLTextAreaElement): Edit => ({ text: field.value, cursor: field.selectionStart });

function put(field: HTMLTextAreaElement, { text, cursor }: Edit): void {
  flushSync(() => setLine(text));
  field.setSelectionRange(cursor, cursor);
}

function controlEdit(key: string, edit: Edit): Edit | undefined {
  if (key === 'a') return { ...edit, cursor: lineStart(edit) };
  if (key === 'e') return { ...edit, cursor: lineEnd(edit) };
  if (key === 'u') return replaceRange(edit.text, lineStart(edit), edit.cursor);
  if (key === 'k') return replaceRange(edit.text, edit.cursor, lineEnd(edit));
  if (key === 'd') return replaceRange(edit.text, edit.cursor, edit.cursor + 1);
  return undefined;
}

/** The keys of a shell's line editor. Each handler answers whether it took the key. */
export function useLineKeys(): LineKeys {
  const [candidates, setCandidates] = useState<string[]>([]);
  /** How far back in the history the line is, and what was typed before going there. */
  const browsing = useRef({ back: 0, typed: '' });
  const escaped = useRef(false);

  function browse(field: HTMLTextAreaElement, by: number): boolean {
    const { history } = useLab.getState().shell;
    const edit = editOf(field);
    const { back } = browsing.current;
    const untouched = back > 0 && edit.text === history.at(-back) && edit.cursor === edit.text.length;
    const atEdge = by > 0 ? lineStart(edit) === 0 : lineEnd(edit) === edit.text.length;
    if (!(untouched || atEdge) || back + by < 0 || back + by > history.length) return false;
    browsing.current = { back: back + by, typed: back === 0 ? edit.text : browsing.current.typed };
    const text = back + by === 0 ? browsing.current.typed : history.at(-(back + by))!;
    put(field, { text, cursor: text.length });
    return true;
  }

  async function complete(field: HTMLTextAreaElement): Promise<void> {
    const edit = editOf(field);
    const earlier = usePrompt.getState().continued.reduce((text, line) => `${text}${line}\n`, '');
    const found = await lab.complete(earlier + edit.text.slice(0, edit.cursor));
    if (field.value !== edit.text || found.from < earlier.length) return;
    put(field, completed(edit, found.from - earlier.length, found.candidates));
    if (found.candidates.length > 1) setCandidates(found.candidates);
  }

  function control(field: HTMLTextAreaElement, key: string): boolean {
    if (key === 'c') browsing.current.back = 0;
    if (key === 'd' && (field.value === '' || useLab.getState().shell.wantsInput)) {
      endInput();
      return true;
    }
    const edit = controlEdit(key, editOf(field));
    if (edit) put(field, edit);
    return edit !== undefined;
  }

  function plain(field: HTMLTextAreaElement, key: string): boolean {
    if (key === 'ArrowUp' || key === 'ArrowDown') return browse(field, key === 'ArrowUp' ? 1 : -1);
    if (key === 'Enter') {
      browsing.current.back = 0;
      enter();
    } else if (key === 'Tab' && field.value !== '' && !escaped.current) attempt(complete(field));
    else if (key === 'Backspace' && field.value === '') reopenContinued();
    else return false;
    return true;
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { key, currentTarget: field } = event;
    if (event.nativeEvent.isComposing) return;
    if (['Enter', 'Escape', 'Tab'].includes(key) || event.ctrlKey) setCandidates([]);
    const modified = event.shiftKey || event.altKey || event.metaKey;
    if (!modified && (event.ctrlKey ? control(field, key.toLowerCase()) : plain(field, key))) event.preventDefault();
    escaped.current = key === 'Escape';
  }

  return { onKeyDown, candidates };
}
