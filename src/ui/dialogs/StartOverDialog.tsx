import type { ReactNode } from 'react';
import { Button } from '../controls/Button';
import { attempt } from '../notices';
import { startOver } from '../open';
import { Dialog } from './Dialog';
import { openDialog } from './state';

export function StartOverDialog(): ReactNode {
  const confirm = (): void => attempt(startOver().finally(() => openDialog(null)));
  return (
    <Dialog title="Start over?">
      <p>This deletes the cluster, the files and the progress that you have here. It cannot be undone.</p>
      <div className="button-row">
        <Button label="Keep my work" onClick={() => openDialog(null)} />
        <Button className="tinted tone-red" label="Delete and start over" onClick={confirm} />
      </div>
    </Dialog>
  );
}
