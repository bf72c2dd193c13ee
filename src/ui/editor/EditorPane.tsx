import './editor.css';
import { FileCode2, FilePlus2, PencilLine } from 'lucide-react';
import { lazy, type ReactNode, useRef, useState } from 'react';
import { ActionButton } from '../controls/ActionButton';
import { Button } from '../controls/Button';
import { Deferred } from '../shell/Deferred';
import { useLab } from '../store';
import { DriftBanner } from './DriftBanner';
import { useCurrentFile } from './files';
import { FileTabs, PANEL_ID } from './FileTabs';
import { NewFile } from './NewFile';

const MonacoEditor = lazy(() => import('./monaco/MonacoEditor'));

function EditingBanner(): ReactNode {
  return (
    <div className="editor-banner" role="status">
      <p>
        <PencilLine aria-hidden />
        <span>The terminal is waiting for this edit.</span>
      </p>
      <ActionButton action="cancelEditing" className="quiet small" />
    </div>
  );
}

export function EditorPane(): ReactNode {
  const file = useCurrentFile();
  const editing = useLab((state) => state.editing !== null);
  const ready = useLab(({ status }) => status === 'ready');
  const [naming, setNaming] = useState(false);
  const panel = useRef<HTMLDivElement>(null);
  const focusText = (): void => panel.current?.querySelector('textarea')?.focus({ preventScroll: true });

  function stopNaming(): void {
    setNaming(false);
    focusText();
  }

  return (
    <section className="pane editor" aria-label="YAML editor">
      <div className="pane-bar">
        {file && <FileTabs current={file.name} />}
        <Button
          className="quiet small new-file-button"
          label="New file"
          icon={FilePlus2}
          iconOnly
          disabled={!ready}
          aria-expanded={naming}
          onClick={() => setNaming(!naming)}
        />
        <ActionButton action={editing ? 'finishEditing' : 'apply'} className="primary small" />
      </div>
      {naming && <NewFile onClose={stopNaming} />}
      {editing && <EditingBanner />}
      <div ref={panel} id={PANEL_ID} className="editor-panel" role={file && 'tabpanel'} aria-label={file?.name}>
        <Deferred what="editor">
          {file ? (
            <MonacoEditor file={file} />
          ) : (
            <p className="pane-placeholder">
              <FileCode2 aria-hidden />
              There are no files in this directory. Make one here, or from the terminal.
            </p>
          )}
        </Deferred>
      </div>
      {file && <DriftBanner key={file.name} file={file} onBroughtIn={focusText} />}
    </section>
  );
}
