import type { ReactNode } from 'react';
import { Button } from '../controls/Button';
import { attempt } from '../notices';
import { Dialog } from './Dialog';
import { openDialog } from './state';

interface Props {
  title: string;
  /** The words of the two buttons. */
  keep: string;
  drop: string;
  onDrop(): Promise<void> | void;
  children: ReactNode;
}

/** Asks before something is deleted for good. */
export function ConfirmDialog({ title, keep, drop, onDrop, children }: Props): ReactNode {
  const close = (): void => openDialog(null);
  return (
    <Dialog title={title}>
      <p>{children}</p>
      <div className="button-row">
        <Button label={keep} onClick={close} />
        <Button
          className="tinted tone-red"
          label={drop}
          onClick={() => attempt(Promise.resolve(onDrop()).finally(close))}
        />
      </div>
    </Dialog>
  );
}
