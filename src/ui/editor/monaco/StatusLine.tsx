import { type ReactNode, useEffect, useState } from 'react';
import type { Advice } from '../../../protocol/file-analysis';
import { useLab } from '../../store';
import { Problem } from '../Problem';
import { fixesFor } from './advice';
import { replaceText } from './edits';
import { type CodeEditor, monaco } from './monaco';

function useMarkers(editor: CodeEditor): monaco.editor.IMarker[] {
  const [markers, setMarkers] = useState<monaco.editor.IMarker[]>([]);
  useEffect(() => {
    function read(): void {
      const resource = editor.getModel()?.uri;
      const found = resource ? monaco.editor.getModelMarkers({ resource }) : [];
      // The lab's own errors name a cause, of which the schema sees only the effects.
      const causes = found.filter(({ owner, severity }) => owner === 'lab' && severity === monaco.MarkerSeverity.Error);
      const shown = causes.length > 0 ? causes : found;
      setMarkers(shown.sort((a, b) => b.severity - a.severity || a.startLineNumber - b.startLineNumber));
    }
    const listeners = [monaco.editor.onDidChangeMarkers(read), editor.onDidChangeModel(read)];
    read();
    return () => listeners.forEach((listener) => listener.dispose());
  }, [editor]);
  return markers;
}

function severityOf({ severity }: monaco.editor.IMarker): Advice['severity'] {
  if (severity === monaco.MarkerSeverity.Error) return 'error';
  return severity === monaco.MarkerSeverity.Warning ? 'warning' : 'info';
}

function WorstMarker({ editor, markers }: { editor: CodeEditor; markers: monaco.editor.IMarker[] }): ReactNode {
  const marker = markers[0]!;
  const { startLineNumber: line, startColumn: column, message } = marker;
  const model = editor.getModel();
  const [fix] = model ? fixesFor(model, line, line) : [];

  const create = useLab(({ analysis }) => analysis?.advice.find((each) => each.message === message)?.create);

  function goThere(): void {
    editor.setPosition({ lineNumber: line, column });
    editor.revealLineInCenterIfOutsideViewport(line);
    editor.focus();
  }

  function applyFix(text: string): void {
    goThere();
    replaceText(model!, text);
  }

  return (
    <Problem
      problem={{ line, severity: severityOf(marker), message, fix: create ? undefined : fix, create }}
      count={markers.length}
      onGo={goThere}
      onFix={applyFix}
    />
  );
}

export function StatusLine({ editor }: { editor: CodeEditor }): ReactNode {
  const markers = useMarkers(editor);
  return (
    <>
      {markers.length > 0 && <WorstMarker editor={editor} markers={markers} />}
      <p className="editor-keys">
        <kbd>Esc</kbd> then <kbd>Tab</kbd> leaves
      </p>
    </>
  );
}
