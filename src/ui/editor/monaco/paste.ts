import { fitPaste, noteCopy, type Selection } from '../paste';
import { type CodeEditor, monaco } from './monaco';

const { LF } = monaco.editor.EndOfLinePreference;

/** Offsets count a line's end as one character, whatever the file has. */
function selectionOf(model: monaco.editor.ITextModel, range: monaco.Range): Selection {
  const offsetOf = (position: monaco.Position): number =>
    model.getValueLengthInRange(monaco.Range.fromPositions({ lineNumber: 1, column: 1 }, position), LF);
  return { text: model.getValue(LF), from: offsetOf(range.getStartPosition()), to: offsetOf(range.getEndPosition()) };
}

function positionAt(text: string, offset: number): monaco.Position {
  const lines = text.slice(0, offset).split('\n');
  return new monaco.Position(lines.length, lines.at(-1)!.length + 1);
}

/** Handles each paste that needs indenting in Monaco's place, as one step to undo. */
export function fitPastes(editor: CodeEditor): void {
  /** With nothing selected, Monaco copies the whole line, and pastes it above the cursor's. */
  let copiedLine: string | undefined;

  function on(
    type: 'copy' | 'cut' | 'paste',
    act: (model: monaco.editor.ITextModel, range: monaco.Range, event: ClipboardEvent) => void,
  ): void {
    function listen(event: ClipboardEvent): void {
      const model = editor.getModel();
      const [range, ...others] = editor.getSelections() ?? [];
      if (editor.hasTextFocus() && model?.getLanguageId() === 'yaml' && range && others.length === 0)
        act(model, range, event);
    }
    editor.getContainerDomNode().addEventListener(type, listen, true);
  }

  for (const type of ['copy', 'cut'] as const)
    on(type, (model, range) => {
      const line = range.startLineNumber;
      copiedLine = range.isEmpty() ? model.getLineContent(line) : undefined;
      noteCopy(selectionOf(model, range.isEmpty() ? new monaco.Range(line, 1, line + 1, 1) : range));
    });

  on('paste', (model, range, event) => {
    const clipboard = event.clipboardData?.getData('text/plain') ?? '';
    const line = range.startLineNumber;
    const goesAbove =
      range.isEmpty() && clipboard.replace(/\r?\n$/, '') === copiedLine && model.getLineContent(line).trim();
    const selection = selectionOf(model, goesAbove ? new monaco.Range(line, 1, line, 1) : range);
    const edit = fitPaste(selection, clipboard);
    if (!edit) return;
    event.preventDefault();
    event.stopPropagation();
    const replaced = monaco.Range.fromPositions(
      positionAt(selection.text, edit.from),
      positionAt(selection.text, edit.to),
    );
    const end = positionAt(selection.text.slice(0, edit.from) + edit.insert, Infinity);
    editor.pushUndoStop();
    editor.executeEdits('paste', [{ range: replaced, text: edit.insert }], [monaco.Selection.fromPositions(end)]);
    editor.pushUndoStop();
    editor.revealPosition(end);
  });
}
