import { History, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ActionButton } from '../controls/ActionButton';
import { Ticked } from '../controls/Ticked';
import { useLab } from '../store';

/** Offers Prepare, and afterwards its Undo. They are one element, so the focus stays on it. */
export function Readiness(): ReactNode {
  const reason = useLab(({ step, stepId }) => (step?.id === stepId ? step.notReady : undefined));
  const prepared = useLab(({ history }) => history.undo === 'Prepare');
  if (!reason && !prepared) return null;
  return (
    <div className={`readiness ${reason ? 'tone-amber' : ''}`} role="status">
      {reason ? <TriangleAlert aria-hidden /> : <History aria-hidden />}
      {reason ? (
        <p>
          <strong>The cluster is not ready for this step.</strong> <Ticked text={reason} />
        </p>
      ) : (
        <p>Your cluster and files were replaced with a fresh start.</p>
      )}
      <ActionButton action={reason ? 'prepare' : 'undo'} className="small" />
    </div>
  );
}
