import { EyeOff, History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DiagramView } from '../../protocol/diagram';
import { timeOfDay } from '../drawer/virtual-time';
import { isPresenting, useLab } from '../store';
import { previewSummary } from './preview-summary';
import { POD_MARKS, type PodTone } from './wording';

const LEGEND: [PodTone, string][] = [
  ['ready', 'ready'],
  ['old', 'old'],
  ['starting', 'starting'],
  ['terminating', 'ending'],
  ['failing', 'failing'],
  ['absent', 'none'],
];

/** Always the same height, so that a preview's arrival does not move the picture. */
export function Footer({ view, onDetails }: { view: DiagramView; onDetails(): void }): ReactNode {
  const { preview } = view;
  const past = useLab(({ clock }) => clock?.scrubbedTo);
  const presenting = useLab(isPresenting);
  if (past !== undefined)
    return (
      <div className="diagram-footer is-preview controller">
        <History size={14} aria-hidden /> <p>This is the past: the cluster as it was at {timeOfDay(past)}.</p>
      </div>
    );
  // A demo patches as it goes, and the room has no use for what applying the stale file would undo.
  if (preview && !(presenting && preview.outcome !== 'refused' && preview.reverts))
    return (
      <div className={`diagram-footer is-preview ${preview.outcome === 'refused' ? 'failing' : 'preview'}`}>
        <b>Preview</b> <p>{previewSummary(view, preview)}</p>
        <button type="button" className="diagram-link" aria-label="Preview details" data-preview onClick={onDetails}>
          Details
        </button>
      </div>
    );
  if (view.concealed)
    return (
      <div className="diagram-footer">
        <EyeOff size={14} aria-hidden /> <p>Reasons are hidden while you work this one out.</p>
      </div>
    );
  return (
    <div className="diagram-footer">
      <p>Select a node to see why.</p>
      <div className="diagram-legend" aria-hidden>
        {LEGEND.map(([tone, word]) => (
          <span key={tone}>
            <b className={tone}>{POD_MARKS[tone]}</b> {word}
          </span>
        ))}
      </div>
    </div>
  );
}
