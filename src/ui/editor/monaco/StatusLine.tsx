import { CircleAlert, Info, TriangleAlert, Wrench } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '../../controls/Button';
import { Ticked } from '../../controls/Ticked';
import { fixesFor } from './advice';
import { replaceText } from './edits';
import { type CodeEditor, monaco } from './monaco';

function useMarkers(editor: CodeEditor): monaco.editor.IMarker[] {
  const [markers, setMarkers] = useState<monaco.editor.IMarker[]>([]);
  useEffect(() => {
    function read(): void {
      const resource = editor.getModel()?.uri;
      const found = resource ? monaco.editor.getModelMarkers({ resource }) : [];
      setMarkers(found.sort((a, b) => b.severity - a.severity || a.startLineNumber - b.startLineNumber));
    }
    const listeners = [monaco.editor.onDidChangeMarkers(read), editor.onDidChangeModel(read)];
    return () => listeners.forEach((listener) => listener.dispose());
  }, [editor]);
  return markers;
}

function lookOf({ severity }: monaco.editor.IMarker): { tone: string; Icon: typeof Info } {
  if (severity === monaco.MarkerSeverity.Error) return { tone: 'tone-red', Icon: CircleAlert };
  if (severity === monaco.MarkerSeverity.Warning) return { tone: 'tone-amber', Icon: TriangleAlert };
  return { tone: 'tone-accent', Icon: Info };
}

/** Spells out the worst problem, since a squiggle may be off screen and needs a mouse. */
function Problem({ editor, markers }: { editor: CodeEditor; markers: monaco.editor.IMarker[] }): ReactNode {
  const marker = markers[0]!;
  const { startLineNumber: lineNumber, startColumn: column, message } = marker;
  const { tone, Icon } = lookOf(marker);
  const model = editor.getModel();
  const [fix] = model ? fixesFor(model, lineNumber, lineNumber) : [];

  function goThere(): void {
    editor.setPosition({ lineNumber, column });
    editor.revealLineInCenterIfOutsideViewport(lineNumber);
    editor.focus();
  }

  function applyFix(text: string): void {
    goThere();
    replaceText(model!, text);
  }

  return (
    <div className={`editor-problem ${tone}`}>
      <button type="button" title={message} onClick={goThere}>
        <Icon aria-hidden />
        <span>
          <strong>
            Line {lineNumber}
            {markers.length > 1 && ` (1 of ${markers.length})`}:
          </strong>{' '}
          <Ticked text={message} />
        </span>
      </button>
      {fix && (
        <Button className="small" label="Fix" title={fix.title} icon={Wrench} onClick={() => applyFix(fix.text)} />
      )}
    </div>
  );
}

export function StatusLine({ editor }: { editor: CodeEditor }): ReactNode {
  const markers = useMarkers(editor);
  return (
    <>
      {markers.length > 0 && <Problem editor={editor} markers={markers} />}
      <p className="editor-keys">
        <kbd>Ctrl+Space</kbd> suggests · <kbd>Esc</kbd> then <kbd>Tab</kbd> leaves
      </p>
    </>
  );
}
