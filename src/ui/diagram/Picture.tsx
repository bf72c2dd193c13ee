import type { KeyboardEvent, ReactNode } from 'react';
import type { DiagramView } from '../../protocol/diagram';
import { at, Box } from './Box';
import { stackHeight, stripParts, uprightParts } from './card-parts';
import { daemonSetLines, deploymentLines, nodeFacts, nodeName } from './cards';
import type { Frame } from './frame';
import { BesidePods, DaemonPods } from './Pods';
import { usePresence } from './presence';
import { Tags } from './Tags';
import { daemonSetTone, describeNode, nodeTone, previewChanges } from './wording';

export interface PictureProps {
  view: DiagramView;
  simple: boolean;
  /** Draws the view as it is, with nothing arriving or leaving. */
  still: boolean;
  selected?: string;
  onSelect?(name: string): void;
}

function Owners({ view, frame: { daemonSet, layout }, simple }: PictureProps & { frame: Frame }): ReactNode {
  const { beside } = view;
  const step = daemonSet.width + layout.gap;
  // With lines, the DaemonSet stays where they start.
  const first = { ...daemonSet, x: daemonSet.x - (beside && !layout.upright ? step / 2 : 0) };
  return (
    <>
      <Box rect={first} className={`owner ${daemonSetTone(view)}`} lines={daemonSetLines(view, simple, first)} />
      {beside && (
        <Box
          rect={{ ...first, x: first.x + step }}
          className={`owner ${beside.counts ? 'beside' : 'absent'}`}
          lines={deploymentLines(beside, first)}
        />
      )}
    </>
  );
}

/** Fills in Mermaid's boxes. */
export function Picture(props: PictureProps & { frame: Frame }): ReactNode {
  const { view, frame, simple, still, selected, onSelect } = props;
  const { room, scale, upright } = frame.layout;
  const changes = previewChanges(view);
  const cards = view.nodes.flatMap((node, index) => {
    const rect = frame.nodes[index];
    return rect ? { name: node.name, node, rect, facts: nodeFacts(view, node, simple) } : [];
  });
  const factsHeight = Math.max(0, ...cards.map(({ facts }) => stackHeight(facts, true)));
  const drawn = usePresence(cards, still);

  return (
    <svg
      className="flowchart"
      role="group"
      aria-roledescription="flowchart"
      aria-label="Nodes and their Pods"
      data-still={still}
      viewBox={`0 0 ${room.width} ${frame.height}`}
      width={Math.floor(room.width * scale)}
      height={Math.floor(frame.height * scale)}
    >
      <g key={frame.nodes.length} className="lines" style={at(frame.offset.x, frame.offset.y)}>
        {cards.map(({ name, node, rect }) => {
          const wanted = node.pods.length > 0 || (node.verdict && node.verdict.standing !== 'excluded');
          return rect.line && <path key={name} d={rect.line} data-wanted={Boolean(wanted)} />;
        })}
      </g>
      <Owners {...props} />
      {drawn.map(({ item: { name, node, rect, facts }, phase }) => {
        const beside = view.beside !== undefined;
        const parts = upright ? uprightParts(rect, beside, factsHeight) : stripParts(rect, beside);
        const contents = { view, node, simple, still };
        const button = phase !== 'leaving' &&
          onSelect && {
            role: 'button',
            tabIndex: 0,
            'aria-label': describeNode(node, changes.get(name)),
            'aria-expanded': name === selected,
            'data-node': name,
            onClick: (): void => onSelect(name),
            onKeyDown(event: KeyboardEvent): void {
              if (event.key !== 'Enter' && event.key !== ' ') return;
              event.preventDefault();
              onSelect(name);
            },
          };
        return (
          <g
            key={name}
            className="node placed"
            style={at(rect.x, rect.y)}
            {...(button || { 'aria-hidden': phase === 'leaving' })}
          >
            <g className={`node-card ${nodeTone(node)}`} data-phase={phase}>
              <title>{`Node ${name}`}</title>
              <rect width={rect.width} height={rect.height} rx={Math.min(11, rect.height / 4)} />
              <text
                className="placed"
                data-style="title"
                textAnchor={upright ? 'middle' : 'start'}
                style={at(parts.name.x + (upright ? parts.name.width / 2 : 0), parts.name.height / 2 + 4)}
              >
                {nodeName(view, node, parts.name.width, simple)}{' '}
              </text>
              <DaemonPods key={view.daemonSet?.key} {...contents} rect={parts.pod} change={changes.get(name)} />
              {beside && <BesidePods {...contents} rect={parts.beside} />}
              <Tags facts={facts} rect={parts.facts} centred={upright} />
            </g>
          </g>
        );
      })}
    </svg>
  );
}
