// The text in each box of the picture, cut to the room that it has.
import { plural } from '../../base/plural';
import type { DeploymentView, DiagramView, NodeChange, NodeView, PodView } from '../../protocol/diagram';
import { fit, fitEnd, textWidth, wrap } from './fit-text';
import type { Size } from './layout';
import * as say from './wording';

export interface Line {
  text: string;
  /** `preview` is about what Apply would do. */
  style?: 'title' | 'note' | 'preview';
}

/** Something true of a node, drawn as a small tag. */
export interface Fact {
  kind: 'trouble' | 'taint' | 'tolerated' | 'untolerated' | 'label' | 'others';
  /** From the fullest to the briefest. */
  wordings: string[];
  /** A second line, where there is room. */
  caption?: string;
}

export const LINE_HEIGHT = 15;
const SYSTEM_TAINT = /^node(-role)?\.kubernetes\.io\//;

const plain = (width: number, ...wordings: string[]): Line => ({ text: fit(wordings, width) });
const title = (width: number, ...wordings: string[]): Line => ({ text: fit(wordings, width, true), style: 'title' });
const shortenable = (text: string): string[] => [text, say.withoutDomains(text)];
const textRoom = ({ width, height }: Size): { width: number; count: number } => ({
  width: width - 8,
  count: Math.max(1, Math.floor((height - 4) / LINE_HEIGHT)),
});

export function daemonSetLines(view: DiagramView, simple: boolean, box: Size): Line[] {
  const { width } = textRoom(box);
  if (!view.daemonSet) return [title(width, 'No DaemonSet'), plain(width, 'Apply one to see it here')];
  const { key, name, counts, deleting } = view.daemonSet;
  const flag = deleting
    ? ' · being deleted'
    : counts?.misscheduled && !simple
      ? ` · misscheduled ${counts.misscheduled}`
      : '';
  const names = [...(simple ? [] : [`DaemonSet ${key}`]), `DaemonSet ${name}`, name].map((text) => text + flag);
  return [title(width, ...names), plain(width, ...say.countWordings(view, simple))];
}

export function deploymentLines(deployment: DeploymentView, box: Size): Line[] {
  const { width } = textRoom(box);
  return [
    title(width, `Deployment ${deployment.name}`, deployment.name),
    plain(width, ...say.replicaWordings(deployment)),
  ];
}

export function nodeName(view: DiagramView, node: NodeView, width: number, simple: boolean): string {
  const allFit = !simple && view.nodes.every(({ name }) => textWidth(name, true) <= width);
  return fitEnd(allFit ? node.name : say.shortName(view, node), width, true);
}

/** A beginner is spared the taints that Kubernetes sets and lifts by itself, such as while a node joins. */
function shownTaints({ taints }: NodeView, simple: boolean): NodeView['taints'] {
  return simple ? taints.filter(({ key }) => !key.startsWith('node.kubernetes.io/')) : taints;
}

/** For the steps before taints are taught: there are none, until one was added by hand or keeps a Pod away. */
export function withoutExpectedTaints(view: DiagramView): DiagramView {
  const matter = view.nodes
    .flatMap((node) => shownTaints(node, true))
    .some(({ key, tolerated }) => tolerated === false || !SYSTEM_TAINT.test(key));
  return matter ? view : { ...view, nodes: view.nodes.map((node) => ({ ...node, taints: [] })) };
}

/** The keys of cloud providers are long, and the value says more. */
function labelWordings(label: NodeView['labels'][number]): string[] {
  const isQualified = say.withoutDomains(label.key) !== label.key;
  return [...shortenable(say.labelText(label)), ...(isQualified && label.value ? [label.value] : [])];
}

/** The most telling come first. */
export function nodeFacts(view: DiagramView, node: NodeView, simple: boolean): Fact[] {
  const troubles = say.nodeTroubles(node).join(', ');
  const taints = shownTaints(node, simple)
    .toSorted((a, b) => Number(a.tolerated ?? 0) - Number(b.tolerated ?? 0))
    .map((taint): Fact => {
      const wordings = [...shortenable(say.taintText(taint)), say.withoutDomains(taint.key)];
      if (taint.tolerated === undefined) return { kind: 'taint', wordings, caption: 'taint' };
      return taint.tolerated
        ? { kind: 'tolerated', wordings, caption: 'taint, tolerated' }
        : { kind: 'untolerated', wordings, caption: 'taint, not tolerated' };
    });
  const labels = node.labels
    .filter((label) => label.relevant)
    .map((label): Fact => ({ kind: 'label', wordings: labelWordings(label) }));
  const others = node.otherPodCount - (node.besidePods?.length ?? 0);
  const counted = `+ ${plural(others, 'other Pod')}`;
  const owned = view.beside ? [] : [`+ ${say.otherPodsText(node)}`];
  return [
    ...(troubles ? [{ kind: 'trouble', wordings: [troubles] } satisfies Fact] : []),
    ...taints,
    ...labels,
    ...(others > 0 && !simple ? [{ kind: 'others', wordings: [...owned, counted] } satisfies Fact] : []),
  ];
}

/** A deleted Pod that has stopped overlaps its successor for an instant, so the successor waits for its turn. */
export function podsToDraw({ pods }: NodeView): PodView[] {
  const [first, second] = pods.slice(-2);
  const handingOver = first?.state === 'terminating' && first.status !== 'Terminating' && second?.state === 'starting';
  return handingOver ? [first] : pods.slice(-2);
}

/** Why a node has no Pod. */
export function emptyLines(node: NodeView, change: NodeChange | undefined, simple: boolean, box: Size): Line[] {
  const { width, count } = textRoom(box);
  if (change)
    return count === 1
      ? changeLines(change, width, 1)
      : [title(width, 'No Pod'), ...changeLines(change, width, count - 1)];
  const brief = say.whyExcluded(node);
  const reason = (simple && brief) || node.verdict?.reason;
  const heading = say.placementTone(node) === 'blocked' ? `${say.POD_MARKS.blocked} No Pod` : 'No Pod';
  if (count === 1) return [title(width, ...(brief ? [`${heading}: ${brief}`] : []), heading)];
  // A taint's name is on its tag already.
  const wordings =
    reason && brief && say.nodeTone(node) === 'tainted'
      ? [brief]
      : reason && [...shortenable(reason), ...(brief ? [brief] : [])];
  return [title(width, heading), ...notes(wordings || [], width, count - 1)];
}

interface PodContext {
  view: DiagramView;
  simple: boolean;
  /** Only for the Pod that they are about. */
  reason?: string;
  change?: NodeChange;
}

/** Lines give way in this order: revision, image, reason, name, preview. */
export function podLines(pod: PodView, { view, simple, reason, change }: PodContext, box: Size): Line[] {
  const { width, count } = textRoom(box);
  const status = plain(width, ...statusWordings(pod));
  const preview = change ? changeLines(change, width, Math.max(1, Math.min(3, count - 2))) : [];
  if (count === 1) return change ? preview : [status];

  const rolling = view.nodes.some(({ pods }) => pods.some(({ old }) => old));
  const failing = pod.state === 'failing';
  const imageMatters = view.daemonSet?.imageChanged || (failing && pod.status.includes('Image'));
  const image = imageMatters ? [plain(width, ...imageWordings(pod))] : [];
  const revision = rolling ? notes([say.revisionText(pod), pod.old ? 'old' : 'current'], width, 1) : [];
  if (count === 2)
    return change ? [status, ...preview] : rolling && image[0] ? [status, ...image] : [podName(pod, width), status];

  const spare = count - 2 - preview.length;
  const told = reason && !change && (failing || !simple) && pod.state !== 'starting';
  const why = told ? notes(shortenable(reason), width, Math.max(1, spare - image.length)) : [];
  const details = [...image, ...revision].slice(0, Math.max(0, spare - why.length));
  return [podName(pod, width), status, ...details, ...why, ...preview];
}

function notes(wordings: string[], width: number, count: number): Line[] {
  return wrap(wordings, width, count).map((text) => ({ text, style: 'note' }));
}

/** A long name keeps its end, which is what tells Pods apart. */
function podName({ name }: PodView, width: number): Line {
  const suffix = name.slice(-6);
  if (textWidth(name, true) <= width) return title(width, `Pod ${name}`, name);
  return title(width, fit([name.slice(0, -6)], width - textWidth(suffix, true), true) + suffix);
}

function statusWordings(pod: PodView): string[] {
  const ready = pod.status === 'Running' && pod.state !== 'ready' ? ` ${pod.ready}` : '';
  const headline = say.podHeadline(pod) + ready;
  return [...(pod.restarts > 0 ? [`${headline}, ${plural(pod.restarts, 'restart')}`] : []), headline, pod.status];
}

function imageWordings({ images }: PodView): string[] {
  const first = images[0] ?? '';
  const more = images.length > 1 ? ` +${images.length - 1}` : '';
  return [images.join(', '), first + more, first.slice(first.lastIndexOf('/') + 1) + more];
}

function changeLines({ action, reason }: NodeChange, width: number, room: number): Line[] {
  const { mark, verb } = say.CHANGES[action];
  const detail = room > 1 ? wrap(shortenable(reason), width, room - 1) : [];
  const lines = [fit([`${mark} Apply ${verb}`, `${mark} ${verb}`], width), ...detail];
  return lines.map((text) => ({ text, style: 'preview' }));
}
