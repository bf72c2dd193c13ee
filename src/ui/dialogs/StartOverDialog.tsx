import type { ReactNode } from 'react';
import { startOver } from '../open';
import { OPTIONS } from '../url';
import { ConfirmDialog } from './ConfirmDialog';

export function StartOverDialog(): ReactNode {
  return (
    <ConfirmDialog title="Start over?" keep="Keep my work" drop="Delete and start over" onDrop={startOver}>
      This deletes the cluster, the files and the progress that you have here. It cannot be undone.
      {OPTIONS.assignment && ' The assignment still counts your passes, help and first answers.'}
    </ConfirmDialog>
  );
}
