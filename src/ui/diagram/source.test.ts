import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { DiagramView, NodeView, PodView } from '../../protocol/diagram';
import { announcement } from './announce';
import { LINE_HEIGHT, nodeFacts, podLines, podsToDraw, withoutExpectedTaints } from './cards';
import { addLabel, addTaint, nodeCommands, removeTaint } from './commands';
import { textWidth } from './fit-text';
import { drawFrame } from './frame';
import { layoutFor } from './layout';
import { nextPresence, type Present } from './presence';
import { draw } from './render';
import { mermaidSource } from './source';
import { countWordings } from './wording';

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
  return { choices: [], deployments: [], daemonSet, nodes, namePrefix: '', concealed: false };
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
    view.daemonSet!.imageChanged = true;
    const { svg } = await draw(mermaidSource(view));
    expect(textOf(svg)).toContain(`image ${text}`);
    expect(textOf(svg)).toContain(`label=${text}`);
    expect(svg).not.toMatch(/<(img|foreignObject|script)/);
  });

  it.each([
    [1, 530, 240],
    [3, 280, 240],
    [3, 360, 420],
    [3, 1370, 950],
    [4, 530, 240],
    [4, 850, 280],
    [6, 1400, 500],
    [7, 530, 240],
    [10, 530, 240],
  ])('places %i nodes in order, apart and inside %i by %i', async (count, width, height) => {
    const { nodes, daemonSet, layout, height: drawn } = await drawFrame(layoutFor({ width, height }, count), count);
    expect(nodes).toHaveLength(count);
    expect(drawn).toBe(layout.room.height);
    [daemonSet, ...nodes].reduce((before, box) => {
      expect(box.x >= before.x + before.width || box.y >= before.y + before.height).toBe(true);
      expect(box.x).toBeGreaterThanOrEqual(0);
      expect(box.x + box.width).toBeLessThanOrEqual(layout.room.width);
      return box;
    });
    expect(nodes.filter(({ line }) => line)).toHaveLength(layout.upright ? count : 0);
  });

  it('cuts any text to its Pod', () => {
    const words = fc.oneof(fc.stringMatching(/^[ -~]{1,80}$/), fc.constantFrom('W'.repeat(70), '界'.repeat(40)));
    const anyPod = fc.record({ name: words, status: words, images: fc.array(words), old: fc.boolean() });
    const box = fc.record({ width: fc.integer({ min: 100, max: 200 }), height: fc.integer({ min: 20, max: 130 }) });
    fc.assert(
      fc.property(anyPod, words, box, fc.boolean(), (more, reason, size, previewed) => {
        const view = viewOf([node('worker', { pods: [pod(more)] })]);
        const change = previewed ? { node: 'worker', action: 'replace' as const, reason } : undefined;
        const lines = podLines(pod(more), { view, simple: false, reason, change }, size);
        expect(lines.length * LINE_HEIGHT).toBeLessThanOrEqual(size.height);
        for (const { text, style } of lines) expect(textWidth(text, style === 'title')).toBeLessThan(size.width);
      }),
      { seed: 3, numRuns: 200 },
    );
  });

  it('shows image and revision only in a rollout', () => {
    const text = (view: DiagramView) =>
      podLines(view.nodes[0]!.pods[0]!, { view, simple: false }, { width: 160, height: 100 }).map((line) => line.text);
    expect(text(viewOf([node('a', { pods: [pod()] })]))).toEqual(['Pod agent-x7k2p', '● Running']);
    const rolling = viewOf([node('a', { pods: [pod({ old: true, revision: 1 })] })]);
    rolling.daemonSet!.imageChanged = true;
    expect(text(rolling).slice(2)).toEqual(['busybox:1.36', 'revision 1 (old)']);
  });

  it('draws two Pods on a node, unless one has stopped and the other is only starting', () => {
    const drawn = (...pods: Partial<PodView>[]) => podsToDraw(node('a', { pods: pods.map(pod) })).length;
    const stopped = { state: 'terminating', status: 'Completed' } as const;
    expect(drawn(stopped, { state: 'starting' })).toBe(1);
    expect(drawn(stopped, { state: 'ready' })).toBe(2);
    expect(drawn({ old: true }, { state: 'starting' })).toBe(2);
  });

  it('spares a beginner the taints until one matters', () => {
    const role = node('a', {
      taints: [{ key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule', tolerated: true }],
    });
    const added = node('b', { taints: [{ key: 'repair', effect: 'NoExecute', tolerated: false }] });
    const kinds = (view) => view.nodes.flatMap((each) => nodeFacts(view, each, true).map(({ kind }) => kind));
    expect(kinds(withoutExpectedTaints(viewOf([role])))).toEqual([]);
    expect(kinds(viewOf([role]))).toEqual(['tolerated']);
    expect(kinds(withoutExpectedTaints(viewOf([role, added])))).toEqual(['tolerated', 'untolerated']);
  });
});

it('lets a Pod leave before the next arrives, however fast it was replaced', () => {
  const phases = (...moments: string[][]) =>
    moments
      .reduce(
        (drawn, names) =>
          nextPresence(
            drawn,
            names.map((name) => ({ name })),
          ),
        [] as Present<{ name: string }>[],
      )
      .map(({ item, phase }) => `${item.name} ${phase}`);
  expect(phases(['a'], ['b'])).toEqual(['a leaving', 'b replacing']);
  expect(phases(['a'], [], ['b'], ['b'])).toEqual(['a leaving', 'b replacing']);
  expect(phases(['a'], [], ['a'])).toEqual(['a arriving']);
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

it('leaves the Pod of a deleted node out of the plain count, and in the status', () => {
  const view = viewOf([node('worker', { pods: [pod()] })]);
  Object.assign(view.daemonSet!.counts!, { desired: 2, ready: 2 });
  expect(countWordings(view, true)[0]).toBe('1 of 1 Pod ready');
  expect(countWordings(view, false)[0]).toContain('desired 2');
});
