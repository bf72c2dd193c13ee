import { useState, type CSSProperties, type KeyboardEvent, type ReactNode } from 'react';
import type { DiagramView, NodeView } from '../../protocol/diagram';
import type { ElementSize } from '../size';
import { fitEnd, FONT_SIZE } from './fit-text';
import { gridFor, isWide } from './grid-layout';
import { GroupHeading } from './GroupHeading';
import { nodesByGroup } from './groups';
import { clamp, type Size } from './layout';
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
  size: ElementSize;
  selected: string | undefined;
  onSelect(name: string): void;
}

const SMALLEST_NAMED_CELL: Size = { width: 46, height: 28 };

/** Groups leave holes in the rows, so up and down go to the nearest cell that way. */
function cellTowards(key: string, from: HTMLElement): HTMLElement | undefined {
  const cells = [...(from.closest('.node-grid')?.querySelectorAll('button') ?? [])];
  const along = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (along) return cells[cells.findIndex((cell) => cell === from) + along];
  const sign = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (!sign) return undefined;
  const here = from.getBoundingClientRect();
  return cells
    .map((cell) => ({ cell, box: cell.getBoundingClientRect() }))
    .map(({ cell, box }) => ({ cell, ahead: Math.round(box.y - here.y) * sign, aside: Math.abs(box.x - here.x) }))
    .filter(({ ahead }) => ahead > 0)
    .sort((a, b) => a.ahead - b.ahead || a.aside - b.aside)[0]?.cell;
}

function move(event: KeyboardEvent<HTMLElement>): void {
  const target = cellTowards(event.key, event.currentTarget);
  if (!target) return;
  event.preventDefault();
  target.focus();
}

/** One cell a node, for clusters too large for the flowchart. It is one tab stop, and arrows move within it. */
export function NodeGrid({ view, size, selected, onSelect }: Props): ReactNode {
  const [focused, setFocused] = useState<string>();
  const groups = nodesByGroup(view);
  const counts = groups.map(({ nodes }) => nodes.length);
  const scale = size.rem / 16;
  const layout = gridFor(size, counts, view.grouping !== undefined, scale);
  const { columns, lanes, cell } = layout;
  const changes = previewChanges(view);
  const fontSize = clamp(cell.height / 4.5, 10 * scale, 16 * scale);
  const isNamed = cell.width >= SMALLEST_NAMED_CELL.width * scale && cell.height >= SMALLEST_NAMED_CELL.height * scale;
  const tabStop = view.nodes.some(({ name }) => name === focused) ? focused : groups[0]?.nodes[0]?.name;
  const style = {
    '--columns': columns,
    '--cell-height': `${cell.height}px`,
    '--cell-font': `${fontSize}px`,
  };

  function cellOf(node: NodeView): ReactNode {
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
        tabIndex={node.name === tabStop ? 0 : -1}
        title={description}
        aria-label={description}
        aria-expanded={node.name === selected}
        onClick={() => onSelect(node.name)}
        onFocus={() => setFocused(node.name)}
        onKeyDown={move}
      >
        <b>{change ? CHANGES[change.action].mark : tone === 'tainted' ? '✕' : marks.join('') || POD_MARKS[tone]}</b>
        {node.besidePods?.length ? <i className="beside">{node.besidePods.length}</i> : null}
        {isNamed && <span>{fitEnd(shortName(view, node), ((cell.width - 6) * FONT_SIZE) / fontSize)}</span>}
      </button>
    );
  }

  return (
    <div className="node-grid" role="toolbar" aria-label="Nodes and their Pods" style={style as CSSProperties}>
      {groups.map(({ group, nodes }) => (
        <div
          key={group?.name ?? ''}
          className="node-group"
          role={group && 'group'}
          aria-label={group?.name}
          style={{ '--span': isWide(layout, nodes.length) ? columns : columns / lanes } as CSSProperties}
        >
          {group && <GroupHeading view={view} group={group} />}
          <div>{nodes.map(cellOf)}</div>
        </div>
      ))}
    </div>
  );
}
