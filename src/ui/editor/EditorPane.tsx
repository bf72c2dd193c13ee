import './editor.css';
import { EllipsisVertical, FileCode2, FileDown, FilePlus2, FileUp, PencilLine } from 'lucide-react';
import { lazy, type ReactNode, useRef, useState } from 'react';
import { ActionButton } from '../controls/ActionButton';
import { Button } from '../controls/Button';
import { Menu } from '../controls/Menu';
import { pickFiles } from '../download';
import { TOUCH, useMedia } from '../media';
import { Deferred } from '../shell/Deferred';
import { useLab } from '../store';
import { DriftBanner } from './DriftBanner';
import { useCurrentFile } from './files';
import { FileTabs, PANEL_ID } from './FileTabs';
import { FileName } from './FileName';
import { addFiles, downloadFile } from './transfer';

const MonacoEditor = lazy(() => import('./monaco/MonacoEditor'));

const PlainEditor = lazy(() => import('./PlainEditor'));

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
  const Editor = useMedia(TOUCH) ? PlainEditor : MonacoEditor;
  const [naming, setNaming] = useState<{ renaming?: string }>();
  const panel = useRef<HTMLDivElement>(null);
  const focusText = (): void => panel.current?.querySelector('textarea')?.focus({ preventScroll: true });

  function stopNaming(): void {
    setNaming(undefined);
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
          aria-expanded={naming !== undefined}
          onClick={() => setNaming(naming ? undefined : {})}
        />
        <Menu label="File actions" icon={EllipsisVertical} className="small">
          <Button
            className="quiet"
            label="Rename"
            icon={PencilLine}
            disabled={!file || editing}
            onClick={() => setNaming({ renaming: file?.name })}
          />
          <Button className="quiet" label="Download" icon={FileDown} disabled={!file} onClick={downloadFile} />
          <Button
            className="quiet"
            label="Add from your computer"
            icon={FileUp}
            onClick={() => pickFiles({ multiple: true }, addFiles)}
          />
        </Menu>
        <ActionButton action={editing ? 'finishEditing' : 'apply'} className="primary small" />
      </div>
      {naming && <FileName key={naming.renaming} {...naming} onClose={stopNaming} />}
      {editing && <EditingBanner />}
      <div ref={panel} id={PANEL_ID} className="editor-panel" role={file && 'tabpanel'} aria-label={file?.name}>
        <Deferred what="editor">
          {file ? (
            <>
              <Editor file={file} />
              {file.text === '' && <p className="editor-empty">This file is empty. Type or paste here.</p>}
            </>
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
