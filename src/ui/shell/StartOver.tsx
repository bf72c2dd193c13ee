import { RotateCcw } from 'lucide-react';
import { type ReactNode, useId, useRef } from 'react';
import { Button } from '../controls/Button';
import { startOver } from '../saving/saves';

export function StartOver({ lessonId }: { lessonId: string }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  return (
    <>
      <Button className="quiet" label="Start over" icon={RotateCcw} onClick={() => dialog.current?.showModal()} />
      <dialog ref={dialog} className="dialog" aria-labelledby={titleId}>
        <h2 id={titleId}>Start over?</h2>
        <p>This deletes the cluster, the files and the progress that you have here. It cannot be undone.</p>
        <div className="button-row">
          <Button label="Keep my work" onClick={() => dialog.current?.close()} />
          <Button className="tinted tone-red" label="Delete and start over" onClick={() => startOver(lessonId)} />
        </div>
      </dialog>
    </>
  );
}
