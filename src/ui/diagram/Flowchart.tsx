import { createElement, useEffect, useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { DiagramView } from '../../protocol/diagram';
import { messageOf } from '../notices';
import { layoutFor, type Size } from './layout';
import { draw, type Drawing } from './render';
import { mermaidSource } from './source';
import { describeNode, previewChanges } from './wording';

interface Props {
  view: DiagramView;
  size: Size;
  selected: string | undefined;
  onSelect(name: string): void;
}

type Attributes = Record<string, unknown>;

/** The style sheet supplies these, so that the picture follows the theme. */
const PAINT = new Set(['style', 'fill', 'stroke', 'stroke-width', 'filter']);

function reactName(attribute: string): string {
  if (attribute === 'class') return 'className';
  if (/^(data|aria)-/.test(attribute)) return attribute;
  return attribute.replace(/[-:](\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** As React elements, a new drawing patches the last one, so focus stays and colours fade. */
function toReact(element: Element, extras: (id: string) => Attributes): ReactNode[] {
  return Array.from(element.childNodes, (child, index) => {
    if (!(child instanceof Element)) return child.textContent;
    const id = child.getAttribute('data-id');
    const attributes = [...child.attributes].filter(({ name }) => !PAINT.has(name));
    const props = Object.fromEntries(attributes.map(({ name, value }) => [reactName(name), value]));
    return createElement(
      child.tagName,
      { ...props, ...(id && extras(id)), key: id ?? index },
      ...toReact(child, extras),
    );
  });
}

/** The last drawing stays until the next is ready. */
function useDrawing(source: string): Drawing | Error | undefined {
  const [drawing, setDrawing] = useState<Drawing | Error>();
  useEffect(() => {
    let wanted = true;
    draw(source).then(
      (next) => wanted && setDrawing(next),
      (error: unknown) => wanted && setDrawing(new Error(messageOf(error))),
    );
    return () => {
      wanted = false;
    };
  }, [source]);
  return drawing;
}

export function Flowchart({ view, size, selected, onSelect }: Props): ReactNode {
  const layout = layoutFor(size, view.nodes.length);
  const drawing = useDrawing(mermaidSource(view, layout));
  const svg = drawing instanceof Error ? undefined : drawing?.svg;
  const root = useMemo(() => svg && new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement, [svg]);
  if (drawing instanceof Error)
    return (
      <p className="diagram-message">The picture could not be drawn ({drawing.message}). The table shows the same.</p>
    );
  if (!drawing || !root) return null;

  const changes = previewChanges(view);
  const extras = (id: string): Attributes => {
    const node = /^[np]\d+$/.test(id) ? view.nodes[Number(id.slice(1))] : undefined;
    if (!node) return {};
    const select = (): void => onSelect(node.name);
    if (id.startsWith('p')) return { onClick: select, 'aria-hidden': true };
    return {
      role: 'button',
      tabIndex: 0,
      'aria-label': describeNode(node, changes.get(node.name)),
      'aria-expanded': node.name === selected,
      'data-node': node.name,
      onClick: select,
      onKeyDown(event: KeyboardEvent): void {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
        select();
      },
    };
  };
  const fitting = Math.min(layout.scale, size.width / drawing.width, size.height / drawing.height);
  // Rows scroll before they shrink out of legibility.
  const scale = layout.direction === 'LR' ? Math.max(fitting, Math.min(0.9, size.width / drawing.width)) : fitting;
  return (
    <svg
      className="flowchart"
      role="group"
      aria-roledescription="flowchart"
      aria-label="Nodes and their Pods"
      viewBox={root.getAttribute('viewBox') ?? undefined}
      width={Math.floor(drawing.width * scale)}
      height={Math.floor(drawing.height * scale)}
    >
      {toReact(root, extras)}
    </svg>
  );
}
