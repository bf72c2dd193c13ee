import { useState, type CSSProperties, type KeyboardEvent, type ReactNode } from 'react';
import type { DiagramView } from '../../protocol/diagram';
import type { Size } from './layout';
import {
  CHANGES,
  describeNode,
  nodeTone,
  POD_MARKS,
  podTone,
  previewChanges,
  shortName,
  placementTone,
} from './wording';

interface Props {
  view: DiagramView;
  size: Size;
  selected: string | undefined;
  onSelect(name: string): void;
}

const GAP = 4;
const PADDING = 8;
/** The least that is easy to press. */
const SMALLEST_CELL = 24;
const SMALLEST_NAMED_CELL = 46;

/** The fewest columns, and so the largest cells, with which every node is in view. */
function gridFor({ width, height }: Size, count: number): { columns: number; cell: Size } {
  const [across, down] = [width - 2 * PADDING + GAP, height - 2 * PADDING + GAP];
  const most = Math.max(1, Math.floor(across / (SMALLEST_CELL + GAP)));
  let columns = Math.min(4, most);
  while (columns < most && Math.ceil(count / columns) * (across / columns) * 0.66 > down) columns++;
  const cellWidth = across / columns - GAP;
  const cellHeight = Math.min(cellWidth * 0.8, down / Math.ceil(count / columns) - GAP);
  return { columns, cell: { width: cellWidth, height: Math.max(SMALLEST_CELL, Math.floor(cellHeight)) } };
}

/** One cell a node, for clusters too large for the flowchart. It is one tab stop, and arrows move within it. */
export function NodeGrid({ view, size, selected, onSelect }: Props): ReactNode {
  const [focused, setFocused] = useState(0);
  const { columns, cell } = gridFor(size, view.nodes.length);
  const changes = previewChanges(view);
  const style = { '--columns': columns, '--cell-height': `${cell.height}px` } as CSSProperties;

  function move(event: KeyboardEvent<HTMLElement>, index: number): void {
    const steps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
    const target = event.currentTarget.parentElement?.children[index + (steps[event.key] ?? 0)];
    if (!(target instanceof HTMLElement) || target === event.currentTarget) return;
    event.preventDefault();
    target.focus();
  }

  return (
    <div className="node-grid" role="toolbar" aria-label="Nodes and their Pods" style={style}>
      {view.nodes.map((node, index) => {
        const change = changes.get(node.name);
        const description = describeNode(node, change);
        const tone = node.pods.length === 0 && nodeTone(node) === 'tainted' ? 'tainted' : placementTone(node);
        const marks = node.pods.slice(-2).map((pod) => POD_MARKS[podTone(pod)]);
        return (
          <button
            key={node.name}
            type="button"
            className={change ? 'preview' : tone}
            data-node={node.name}
            tabIndex={index === Math.min(focused, view.nodes.length - 1) ? 0 : -1}
            title={description}
            aria-label={description}
            aria-expanded={node.name === selected}
            onClick={() => onSelect(node.name)}
            onFocus={() => setFocused(index)}
            onKeyDown={(event) => move(event, index)}
          >
            <b>{change ? CHANGES[change.action].mark : tone === 'tainted' ? '✕' : marks.join('') || POD_MARKS[tone]}</b>
            {node.besidePods?.length ? <i className="beside">{node.besidePods.length}</i> : null}
            {cell.width >= SMALLEST_NAMED_CELL && <span>{shortName(view, node)}</span>}
          </button>
        );
      })}
    </div>
  );
}
