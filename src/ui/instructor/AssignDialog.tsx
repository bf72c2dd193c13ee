import type { ReactNode } from 'react';
import { Dialog } from '../dialogs/Dialog';
import { useLab } from '../store';
import { Builder } from './Builder';

export default function AssignDialog(): ReactNode {
  const { id, steps } = useLab((state) => state.wholeLesson!);
  return (
    <Dialog title="Set an assignment" wide>
      <Builder lessonOnShow={steps.length > 0 ? id : undefined} />
    </Dialog>
  );
}
