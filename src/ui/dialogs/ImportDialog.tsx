import { FileUp } from 'lucide-react';
import { type ClipboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { DUMP_COMMAND, type ImportReport } from '../../protocol/import';
import { Button } from '../controls/Button';
import { CopyButton } from '../controls/CopyButton';
import { PreviewSections } from '../diagram/PreviewSections';
import { pickFiles } from '../download';
import { takeDroppedFiles } from '../editor/transfer';
import { Dialog } from './Dialog';
import { openDialog } from './state';
import { useImport } from './useImport';

const withCode = (text: string): ReactNode =>
  text.split('`').map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part));

function Report({ report: { summary, differences, sections } }: { report: ImportReport }): ReactNode {
  return (
    <>
      <p role="status">
        <strong>{summary}</strong>
      </p>
      <div className="import-report">
        <PreviewSections sections={differences} />
        <details>
          <summary>What was imported, supplied and left out</summary>
          <PreviewSections sections={sections} />
        </details>
      </div>
      <p>
        Choose a DaemonSet above the diagram to see where it runs, and why. Paste a manifest into the editor to see what
        applying it would do. Undo brings back the cluster that was here.
      </p>
      <div className="button-row">
        <Button className="primary" label="Show the cluster" autoFocus onClick={() => openDialog(null)} />
      </div>
    </>
  );
}

export function ImportDialog(): ReactNode {
  const [{ progress, problem, report }, start] = useImport();
  const [typed, setTyped] = useState('');
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => takeDroppedFiles(start));
  // It runs after the dialog has opened and taken the focus, so that a paste works at once.
  useEffect(() => field.current?.focus(), []);

  // A dump can be so long that showing it would freeze the page.
  function onPaste(event: ClipboardEvent): void {
    const { files } = event.clipboardData;
    event.preventDefault();
    start(files.length > 0 ? [...files] : event.clipboardData.getData('text/plain'));
  }

  return (
    <Dialog title="Import your cluster">
      {report ? (
        <Report report={report} />
      ) : (
        <div className="import-form" onPaste={onPaste}>
          <p>Run this against your cluster. It only reads.</p>
          <div className="field-row">
            <code className="import-command">{DUMP_COMMAND}</code>
            <CopyButton text={DUMP_COMMAND} className="" />
          </div>
          <label className="field">
            Drop the file here, or paste its text
            <textarea
              ref={field}
              rows={3}
              spellCheck={false}
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
            />
          </label>
          {progress !== undefined && <progress aria-label="Importing" value={progress} />}
          <p className="dialog-warning tone-red" role="alert" hidden={!problem}>
            {withCode(problem ?? '')} Nothing was changed.
          </p>
          <p>
            <strong>Nothing leaves your browser.</strong> The lab drops logs, and the values of Secrets, ConfigMaps,
            literal variables and annotations. Names, labels, images and commands stay.
          </p>
          <p className="dialog-note">
            JSON works too, as do <code>kubectl get nodes -o yaml</code> alone and{' '}
            <code>kubectl cluster-info dump -A</code>.
          </p>
          <div className="button-row">
            <Button label="Choose a file" icon={FileUp} onClick={() => pickFiles({ multiple: true }, start)} />
            {typed.trim() && <Button className="primary" label="Import" onClick={() => start(typed)} />}
          </div>
        </div>
      )}
    </Dialog>
  );
}
