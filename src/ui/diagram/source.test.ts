import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { DiagramView, NodeView, PodView } from '../../protocol/diagram';
import { announcement } from './announce';
import { addLabel, addTaint, nodeCommands, removeTaint } from './commands';
import { EXPORT_LAYOUT, layoutFor } from './layout';
import { draw } from './render';
import { mermaidSource } from './source';

const pod = (more: Partial<PodView> = {}): PodView => ({
  name: 'agent-x7k2p',
  status: 'Running',
  ready: '1/1',
  restarts: 0,
  state: 'ready',
  images: ['busybox:1.36'],
  old: false,
  ...more,
});

const node = (name: string, more: Partial<NodeView> = {}): NodeView => ({
  name,
  controlPlane: false,
  status: 'Ready',
  cordoned: false,
  labels: [],
  taints: [],
  pods: [],
  otherPods: [],
  otherPodCount: 0,
  ...more,
});

function viewOf(nodes: NodeView[]): DiagramView {
  const counts = { desired: 1, current: 1, ready: 1, upToDate: 1, available: 1, misscheduled: 0 };
  const daemonSet = {
    key: 'agents/agent',
    namespace: 'agents',
    name: 'agent',
    counts,
    strategy: '',
    images: [],
    deleting: false,
  };
  return { choices: [], daemonSet, nodes, namePrefix: '', concealed: false };
}

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', '#39': "'" };
const textOf = (svg: string) => svg.replace(/<[^>]*>/g, '').replace(/&(#?\w+);/g, (all, name) => ENTITIES[name] ?? all);

describe('the flowchart', () => {
  it.each([
    'a"]-->b<img src=x>',
    '`**bold**`',
    '%%{init}%%',
    '$$x^2$$',
    'fa:fa-car',
    '&amp; #35; \\n',
    '🙂 é',
    '<b>',
    'end',
  ])('keeps %s as text', async (text) => {
    const view = viewOf([
      node('worker', {
        pods: [pod({ images: [`image ${text}`] })],
        labels: [{ key: 'label', value: text, relevant: true }],
      }),
    ]);
    const { svg } = await draw(mermaidSource(view, EXPORT_LAYOUT));
    expect(textOf(svg)).toContain(`image ${text}`);
    expect(textOf(svg)).toContain(`label=${text}`);
    expect(svg).not.toMatch(/<(img|foreignObject|script)/);
  });

  const words = fc.oneof(
    fc.stringMatching(/^[ -~]{1,80}$/),
    fc.constantFrom('W'.repeat(70), '界'.repeat(40), 'busybox:1.36'),
  );
  const anyPod = fc
    .record({ name: words, status: words, images: fc.array(words, { maxLength: 2 }), old: fc.boolean() })
    .map((more) => pod(more));
  const anyNode = fc.record({
    pods: fc.array(anyPod, { maxLength: 3 }),
    cordoned: fc.boolean(),
    taints: fc.array(fc.record({ key: words, effect: words }), { maxLength: 4 }),
    verdict: fc.option(
      fc.record({
        standing: fc.constantFrom('eligible', 'excluded', 'blocked'),
        reason: words,
        gates: fc.constant([]),
      }),
      { nil: undefined },
    ),
  });

  it.each([
    [3, 480, 230],
    [3, 1200, 600],
    [4, 540, 290],
    [6, 540, 290],
    [10, 540, 290],
  ])('holds %i nodes still, in order and inside %i by %i', async (count, width, height) => {
    const layout = layoutFor({ width, height }, count);
    const boxes = async (states: Partial<NodeView>[]) => {
      const drawing = await draw(
        mermaidSource(viewOf(states.map((state, index) => node(`worker${index}`, state))), layout),
      );
      expect(Math.min(width / drawing.width, height / drawing.height)).toBeGreaterThan(0.95 * layout.scale);
      return [
        ...drawing.svg.matchAll(/data-id="([np]\d+)"[^>]*translate\(([\d.]+),([\d.]+)\)"><rect ([^>]*?) rx/g),
      ].map((match) => match.slice(1));
    };
    const empty = await boxes(Array(count).fill({}));
    const places = empty.filter(([id]) => id!.startsWith('n')).map(([, x, y]) => Number(x) + Number(y));
    expect(places).toHaveLength(count);
    expect(places).toEqual(places.toSorted((a, b) => a - b));
    const states = fc.array(anyNode, { minLength: count, maxLength: count });
    await fc.assert(
      fc.asyncProperty(states, async (each) => {
        expect(await boxes(each as Partial<NodeView>[])).toEqual(empty);
      }),
      { seed: 3, numRuns: 15 },
    );
  });
});

it.each([
  [addLabel(node('w'), 'disk=ssd'), 'kubectl label node w disk=ssd'],
  [
    addLabel(node('w', { labels: [{ key: 'disk', value: 'hdd', relevant: true }] }), 'disk=ssd'),
    'kubectl label node w disk=ssd --overwrite',
  ],
  [addLabel(node('w'), "a=it's $(b); c"), String.raw`kubectl label node w 'a=it'\''s $(b); c'`],
  [addTaint(node('w'), 'a=b', 'NoExecute'), 'kubectl taint node w a=b:NoExecute'],
  [removeTaint(node('w'), { key: 'a', value: 'b', effect: 'NoSchedule' }), 'kubectl taint node w a:NoSchedule-'],
  [nodeCommands(node('w', { powered: false }))[2]![1], 'docker start w'],
])('runs %s', (command, expected) => expect(command).toBe(expected));

it('announces where Pods came and went, but not their passing states', () => {
  const { heard } = announcement(new Map(), viewOf([node('a', { pods: [pod()] }), node('b')]));
  expect(announcement(heard, viewOf([node('a', { pods: [pod({ state: 'terminating' })] }), node('b')])).text).toBe('');
  expect(announcement(heard, viewOf([node('a'), node('b', { pods: [pod()] })])).text).toBe(
    'a: no Pod. b: Pod running busybox:1.36. agent is ready on 1 of 2 nodes.',
  );
});
