import { FileDown, FileUp, FolderDown, Link, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '../controls/Button';
import { pickFiles } from '../download';
import { messageOf } from '../notices';
import { switchTo } from '../open';
import type { Entry } from '../saving/saved-work';
import { listEntries, useWorkId } from '../saving/saves';
import { exportWork, importWork } from '../saving/transfer';
import { useWarnings } from '../saving/warnings';
import type { Work } from '../saving/work';
import { useLab } from '../store';
import { Dialog } from './Dialog';
import { ResumeHereField } from './ResumeHere';
import { openDialog } from './state';

function Summary({ work: { lesson: id, title, at, step, passed, link } }: { work: Work }): ReactNode {
  const lesson = useLab((state) => state.wholeLesson!);
  const facts =
    id === lesson.id
      ? [
          lesson.steps.find((each) => each.id === step)?.title,
          lesson.scored.length > 0 && `${passed} passed`,
          link && 'from a link',
        ]
      : [title ?? id];
  return (
    <p>
      <strong>
        {at ? new Date(at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' }) : 'Earlier work'}
      </strong>
      <br />
      {facts.filter(Boolean).join(' · ')}
    </p>
  );
}

interface RowProps {
  entry: Entry;
  /** Does something, and shows the reason if it fails. */
  act(action: () => Promise<unknown>): void;
  onDeleted(): void;
}

function Row({ entry, act, onDeleted }: RowProps): ReactNode {
  const isOpenHere = useWorkId() === entry.work.id;
  const isOfThisLesson = useLab(({ lesson }) => lesson!.id === entry.work.lesson);
  const [deleting, setDeleting] = useState(false);
  const downloadFiles = async (): Promise<void> => (await import('../saving/recover')).downloadFiles(entry);
  async function remove(): Promise<void> {
    await entry.remove();
    onDeleted();
  }
  return (
    <li>
      <Summary work={entry.work} />
      {isOpenHere && <span className="dialog-note">Open here</span>}
      {!isOpenHere && isOfThisLesson && (
        <Button className="small" label="Open" onClick={() => act(() => switchTo(entry).then(close))} />
      )}
      <Button
        className="small quiet"
        label="Download its files"
        icon={FolderDown}
        iconOnly
        onClick={() => act(downloadFiles)}
      />
      {!isOpenHere && (
        <Button
          className={`small ${deleting ? 'tinted tone-red' : 'quiet'}`}
          label={deleting ? 'Delete for good' : 'Delete'}
          icon={Trash2}
          onClick={() => (deleting ? act(remove) : setDeleting(true))}
        />
      )}
    </li>
  );
}

const close = (): void => openDialog(null);

export function SavesDialog(): ReactNode {
  const id = useLab(({ lesson }) => lesson!.id);
  const failing = useWarnings((warnings) => warnings['Not saved'] !== undefined);
  const [entries, setEntries] = useState<Entry[]>([]);
  const [problem, setProblem] = useState('');
  const list = (): void => void listEntries().then(setEntries);
  useEffect(list, []);

  function act(action: () => Promise<unknown>): void {
    setProblem('');
    action().catch((error: unknown) => setProblem(messageOf(error)));
  }
  const rows = (shown: Entry[]): ReactNode => (
    <ul className="saved-work">
      {shown.map((entry) => (
        <Row key={entry.work.id + entry.work.stamp} entry={entry} act={act} onDeleted={list} />
      ))}
    </ul>
  );
  const others = entries.filter(({ work }) => work.lesson !== id);

  return (
    <Dialog title="Saved work">
      {failing ? (
        <p className="dialog-warning tone-amber">
          This browser’s storage is blocked or full, so your latest work is not saved. Export it, or delete other work
          to make room.
        </p>
      ) : (
        <p>
          Your work is saved in this browser as you go, and stays until you delete it. Work in a second tab, from a link
          or from a file is saved beside it.
        </p>
      )}
      {rows(entries.filter(({ work }) => work.lesson === id))}
      {others.length > 0 && (
        <details>
          <summary>Other lessons and drills ({others.length})</summary>
          {rows(others)}
        </details>
      )}
      <p className="dialog-warning tone-red" role="alert" hidden={!problem}>
        {problem}
      </p>
      <ResumeHereField />
      <div className="button-row">
        <Button label="Resume elsewhere" icon={Link} onClick={() => openDialog('resume')} />
        <Button label="Export" icon={FileDown} onClick={() => act(() => exportWork().then(close))} />
        <Button
          label="Import"
          icon={FileUp}
          onClick={() => pickFiles({ accept: '.json' }, ([file]) => file && act(() => importWork(file).then(close)))}
        />
      </div>
    </Dialog>
  );
}
