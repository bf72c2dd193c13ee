import { FileDown, FileUp, Link, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../controls/Button';
import { pickFiles } from '../download';
import { messageOf } from '../notices';
import { switchToSlot } from '../open';
import { useSaving } from '../saving/saves';
import { clearSlot, type SaveSlot, SLOT_COUNT, usedSlots } from '../saving/slots';
import { exportWork, importWork } from '../saving/transfer';
import { useLab } from '../store';
import { Dialog } from './Dialog';
import { openDialog } from './state';

function Summary({ slot: { at, step, passed, link } }: { slot: SaveSlot }): ReactNode {
  const lesson = useLab((state) => state.lesson!);
  const facts = [
    lesson.steps.find(({ id }) => id === step)?.title,
    lesson.scored.length > 0 && `${passed ?? 0} of ${lesson.scored.length} passed`,
    link && 'from a link',
  ];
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

export function SavesDialog(): ReactNode {
  const id = useLab(({ lesson }) => lesson!.id);
  const current = useSaving(({ slot }) => slot.index);
  const [slots, setSlots] = useState(() => usedSlots(id));
  const [deleting, setDeleting] = useState<SaveSlot>();
  const [problem, setProblem] = useState('');
  const closeAfter = (work: Promise<void>): void =>
    void work.then(
      () => openDialog(null),
      (error: unknown) => setProblem(messageOf(error)),
    );

  function remove(slot: SaveSlot): void {
    if (slot !== deleting) return setDeleting(slot);
    clearSlot(id, slot);
    setSlots(usedSlots(id));
  }

  return (
    <Dialog title="Saved work">
      <p>
        Your work is saved in this browser as you go. A second tab, a link or an imported file gets a save of its own,
        and the latest {SLOT_COUNT} are kept.
      </p>
      <ul className="slots">
        {slots.map((slot) => (
          <li key={slot.index}>
            <Summary slot={slot} />
            {slot.index === current ? (
              <span className="dialog-note">Open here</span>
            ) : (
              <>
                <Button className="small" label="Open" onClick={() => closeAfter(switchToSlot(slot))} />
                <Button
                  className={`small ${slot === deleting ? 'tinted tone-red' : 'quiet'}`}
                  label={slot === deleting ? 'Delete for good' : 'Delete'}
                  icon={Trash2}
                  onClick={() => remove(slot)}
                />
              </>
            )}
          </li>
        ))}
      </ul>
      <p className="dialog-warning tone-red" role="alert" hidden={!problem}>
        {problem}
      </p>
      <div className="button-row">
        <Button label="Resume elsewhere" icon={Link} onClick={() => openDialog('resume')} />
        <Button label="Export" icon={FileDown} onClick={() => closeAfter(exportWork())} />
        <Button
          label="Import"
          icon={FileUp}
          onClick={() => pickFiles({ accept: '.json' }, ([file]) => file && closeAfter(importWork(file)))}
        />
      </div>
    </Dialog>
  );
}
