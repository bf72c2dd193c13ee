import type { CSSProperties, ReactNode } from 'react';
import type { DiagramView, NodeChange, NodeView, PodView } from '../../protocol/diagram';
import { useLab } from '../store';
import { Box } from './Box';
import { partOf } from './card-parts';
import { emptyLines, podLines, podsToDraw, type Line } from './cards';
import { fit } from './fit-text';
import type { Rect, Size } from './layout';
import { usePresence } from './presence';
import { asDeleted, POD_MARKS, podTone, revisionText, placementTone } from './wording';

interface Props {
  view: DiagramView;
  node: NodeView;
  rect: Rect;
  simple: boolean;
  still: boolean;
}

const NARROWEST_BESIDE_POD = 20;

/** What is left of a grace period. It runs down with the cluster's clock, and stops with it. */
function GraceBar({ grace: { from, until }, box }: { grace: NonNullable<PodView['grace']>; box: Size }): ReactNode {
  const now = useLab(({ clock }) => clock?.scrubbedTo ?? clock?.now ?? from);
  const speed = useLab(({ clock }) => clock?.speed ?? 0);
  const left = Math.min(until - from, Math.max(0, until - now));
  const style = {
    scale: `${left / (until - from)} 1`,
    animationDuration: `${speed && left / speed}ms`,
  } satisfies CSSProperties;
  const width = box.width - 14;
  return (
    <rect
      key={`${now} ${speed}`}
      className="grace"
      style={style}
      x={-width / 2}
      y={box.height / 2 - 5}
      width={width}
      height={3}
      rx={1.5}
    />
  );
}

/** The DaemonSet's Pods on one node, or the place where one would be. */
export function DaemonPods({ view, node, rect, simple, still, change }: Props & { change?: NodeChange }): ReactNode {
  const latest = podsToDraw(node);
  const placed = latest.map((pod, index) => ({
    ...pod,
    rect: partOf(rect, index, latest.length, rect.height < 36 ? 'columns' : 'rows'),
  }));
  const drawn = usePresence(placed, still);
  const vacated = drawn.some(({ phase }) => phase === 'leaving');
  return (
    <>
      {latest.length === 0 && (
        <Box
          rect={rect}
          className={`vacancy ${change ? 'preview' : placementTone(node)}`}
          phase={vacated ? 'covered' : undefined}
          lines={emptyLines(node, change, simple, rect)}
          tooltip={node.verdict?.reason}
        />
      )}
      {drawn.map(({ item, phase }) => {
        const pod = phase === 'leaving' ? asDeleted(item) : item;
        const about = pod.name === node.pods.at(-1)?.name ? { reason: node.verdict?.reason, change } : {};
        return (
          <Box
            key={pod.name}
            rect={item.rect}
            className={`pod ${about.change ? 'preview' : podTone(pod)}`}
            phase={phase}
            lines={podLines(pod, { view, simple, ...about }, item.rect)}
            tooltip={[pod.name, pod.images.join(', '), revisionText(pod), about.reason].filter(Boolean).join('\n')}
          >
            {pod.grace && phase !== 'leaving' && <GraceBar grace={pod.grace} box={item.rect} />}
          </Box>
        );
      })}
    </>
  );
}

/** The Deployment's Pods on one node: a box each, or one box that counts them. */
export function BesidePods({ view, node, rect, still }: Props): ReactNode {
  const pods = node.besidePods ?? [];
  const owner = view.beside?.name ?? '';
  const crowded = pods.length * NARROWEST_BESIDE_POD > rect.width;
  const boxes = crowded
    ? [
        {
          name: owner,
          tooltip: `${pods.length} Pods`,
          tone: 'beside',
          wordings: [`${pods.length} Pods of ${owner}`, `×${pods.length}`],
        },
      ]
    : pods.map(({ name, status, state }) => {
        const mark = POD_MARKS[state];
        const wordings = state === 'ready' ? [`Pod of ${owner}`, owner, mark] : [`${mark} ${owner}`, mark];
        return { name, tooltip: `${name}\n${status}`, tone: state === 'ready' ? 'beside' : state, wordings };
      });
  const placed = boxes.map((box, index) => ({ ...box, rect: partOf(rect, index, boxes.length, 'columns') }));
  return usePresence(placed, still).map(({ item, phase }) => {
    const line: Line = { text: fit(item.wordings, item.rect.width - 4, true), style: 'title' };
    return (
      <Box
        key={item.name}
        rect={item.rect}
        className={`beside-pod ${item.tone}`}
        phase={phase}
        lines={[line]}
        tooltip={item.tooltip}
      />
    );
  });
}
