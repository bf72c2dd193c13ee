import { useEffect, useRef, useState } from 'react';
import { plural } from '../../base/plural';
import type { DiagramView, NodeView } from '../../protocol/diagram';
import { shortName } from './wording';

const MOST_NAMED = 3;
const INTERVAL_MS = 1500;

/** Passing states, such as ContainerCreating, are not worth an interruption. */
function placement({ pods }: NodeView): string | undefined {
  const pod = pods.at(-1);
  if (!pod) return 'no Pod';
  if (pod.state === 'ready') return `Pod running ${pod.images.join(', ')}`;
  return pod.state === 'failing' ? 'Pod failing' : undefined;
}

/** What was last said of each node, by name. */
export type Heard = ReadonlyMap<string, string | undefined>;

export function announcement(heard: Heard, view: DiagramView): { text: string; heard: Heard } {
  const now = new Map(view.nodes.map((node) => [node.name, placement(node) ?? heard.get(node.name)]));
  const changed = view.nodes.filter(({ name }) => now.get(name) !== heard.get(name));
  const ready = view.nodes.filter((node) => node.pods.some((pod) => pod.state === 'ready')).length;
  const details =
    changed.length > MOST_NAMED ? [] : changed.map((node) => `${shortName(view, node)}: ${now.get(node.name)}. `);
  const total = `${view.daemonSet?.name ?? 'The DaemonSet'} is ready on ${ready} of ${plural(view.nodes.length, 'node')}.`;
  return { text: changed.length > 0 ? details.join('') + total : '', heard: now };
}

/** The latest change in placement, at most one every second or so. */
export function useAnnouncement(view: DiagramView): string {
  const [text, setText] = useState('');
  const [first] = useState(() => announcement(new Map(), view).heard);
  const state = useRef({ view, heard: first, timer: 0 });
  useEffect(() => {
    const { current } = state;
    current.view = view;
    current.timer ||= window.setTimeout(() => {
      const next = announcement(current.heard, current.view);
      current.heard = next.heard;
      current.timer = 0;
      if (next.text) setText(next.text);
    }, INTERVAL_MS);
  }, [view]);
  return text;
}
