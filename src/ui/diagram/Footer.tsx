import { EyeOff, History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DiagramView } from '../../protocol/diagram';
import { timeOfDay } from '../drawer/virtual-time';
import { useShownPanes } from '../shell/shown-panes';
import { isPresenting, useLab } from '../store';
import { coverageSentence, isWorthGrouping, verdictGrouping } from './groups';
import { POD_MARKS, previewTone, type PodTone } from './wording';

const LEGEND: [PodTone, string][] = [
  ['ready', 'ready'],
  ['old', 'old'],
  ['starting', 'starting'],
  ['terminating', 'ending'],
  ['failing', 'failing'],
  ['absent', 'none'],
];

const MOST_SURVIVING = 2;

interface Props {
  view: DiagramView;
  simple: boolean;
  /** Whether the picture has marks without their words. */
  legend: boolean;
  onDetails(about: 'preview' | 'coverage'): void;
}

function Surviving({ fields }: { fields: string[] }): ReactNode {
  return (
    <p className="diagram-surviving">
      <b>Not in the file, but kept:</b>{' '}
      {fields.slice(0, MOST_SURVIVING).map((field) => (
        <code key={field}>{field}</code>
      ))}
      {fields.length > MOST_SURVIVING && `and ${fields.length - MOST_SURVIVING} more`}
    </p>
  );
}

interface DetailsProps extends Pick<Props, 'onDetails'> {
  label: string;
  about: 'preview' | 'coverage';
}

function Details({ label, about, onDetails }: DetailsProps): ReactNode {
  return (
    <button
      type="button"
      className="diagram-link"
      aria-label={label}
      data-opens={about}
      onClick={() => onDetails(about)}
    >
      Details
    </button>
  );
}

/** It keeps its height, so that a preview does not move the picture. Only surviving fields may take more. */
export function Footer({ view, simple, legend, onDetails }: Props): ReactNode {
  const { preview } = view;
  const past = useLab(({ clock }) => clock?.scrubbedTo);
  const editing = useShownPanes().includes('editor');
  const presenting = useLab(isPresenting);
  if (past !== undefined)
    return (
      <div className="diagram-footer is-preview controller">
        <History size={14} aria-hidden /> <p>This is the past: the cluster as it was at {timeOfDay(past)}.</p>
      </div>
    );
  // A demo patches as it goes, and the room has no use for what applying the stale file would undo.
  const stale = presenting && (preview?.outcome === 'reverts' || preview?.outcome === 'unchanged');
  if (preview && !stale && editing)
    return (
      <div className={`diagram-footer is-preview ${previewTone(preview)}`} aria-busy={preview.outdated}>
        <b className="preview-label">{preview.outdated ? 'Updating' : 'Preview'}</b>{' '}
        <div>
          <p>{preview.summary}</p> {preview.surviving.length > 0 && <Surviving fields={preview.surviving} />}
        </div>
        <Details label="Preview details" about="preview" onDetails={onDetails} />
      </div>
    );
  if (view.concealed)
    return (
      <div className="diagram-footer">
        <EyeOff size={14} aria-hidden /> <p>Reasons are hidden while you work this one out.</p>
      </div>
    );
  const grouping = !simple && isWorthGrouping(view) && verdictGrouping(view);
  const hint = simple
    ? 'Select a node to look inside it.'
    : 'Select a node to see why it has a Pod or not, and to change it.';
  return (
    <div className="diagram-footer">
      <p>{grouping ? coverageSentence(grouping) : hint}</p>
      {legend && (
        <div className="diagram-legend" aria-hidden>
          {LEGEND.map(([tone, word]) => (
            <span key={tone}>
              <b className={tone}>{POD_MARKS[tone]}</b> {word}
            </span>
          ))}
        </div>
      )}
      {grouping && <Details label="Coverage details" about="coverage" onDetails={onDetails} />}
    </div>
  );
}
