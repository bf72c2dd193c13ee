import { FileUp } from 'lucide-react';
import { type ClipboardEvent, type ReactNode, useState } from 'react';
import { Button } from '../controls/Button';
import { pickFiles } from '../download';
import { useDroppedFiles } from '../files';
import { attempt } from '../notices';
import { addSources, changeInbox, useInbox } from './inbox';
import { pasted, sourcesIn } from './sources';

function Skipped(): ReactNode {
  const skipped = useInbox((inbox) => inbox.skipped);
  if (skipped.length === 0) return null;
  return (
    <div className="dialog-warning tone-amber skipped" role="group" aria-label="Skipped">
      <ul>
        {skipped.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
      <Button className="small" label="Dismiss" onClick={() => changeInbox({ skipped: [] })} />
    </div>
  );
}

/** Where codes come in: pasted, typed, chosen, or dropped anywhere on the page. */
export function Intake(): ReactNode {
  const [text, setText] = useState('');
  const [said, setSaid] = useState('');

  function addText(whole: string): void {
    const outcome = addSources([pasted(whole)]);
    setSaid(outcome.said);
    if (outcome.foundAny) setText('');
  }

  function addFiles(files: File[]): void {
    attempt(Promise.all(files.map(sourcesIn)).then((sources) => setSaid(addSources(sources.flat()).said)));
  }

  function onPaste(event: ClipboardEvent): void {
    if (text !== '') return;
    event.preventDefault();
    const { files } = event.clipboardData;
    const copied = event.clipboardData.getData('text/plain');
    if (copied === '' && files.length > 0) addFiles([...files]);
    else addText(copied);
  }

  const dropping = useDroppedFiles(addFiles);
  return (
    <div className="intake page-panel" data-dropping={dropping}>
      <div className="field-row">
        <label className="field">
          Paste codes here, or drop files on the page
          <textarea
            rows={2}
            value={text}
            placeholder="A whole mail thread or chat will do. The codes are picked out of it."
            onChange={(event) => setText(event.target.value)}
            onPaste={onPaste}
          />
        </label>
        {text !== '' && <Button className="primary" label="Add" onClick={() => addText(text)} />}
        <Button label="Choose files" icon={FileUp} onClick={() => pickFiles({ multiple: true }, addFiles)} />
      </div>
      <p role="status">{said}</p>
      <Skipped />
    </div>
  );
}
