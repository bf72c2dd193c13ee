import { byText } from '../base/json';
import type { ApiReader } from '../cluster/api/types';
import type { Cluster } from '../cluster/cluster';
import { isPodCurrent, podSpecOf, REVISION_LABEL, revisionsOf } from '../cluster/controllers/daemonset/daemon-pods';
import { findMachine } from '../cluster/nodes/machine/state';
import { place } from '../cluster/placement';
import { byAge, isDeleting } from '../cluster/pods';
import { keyOf, type DaemonSet, type Node, type Pod } from '../cluster/types';
import { podStatus } from '../kubectl/printers/pod-status';
import type {
  DaemonSetCounts,
  DaemonSetView,
  DiagramView,
  NodeView,
  PodView,
  Preview,
  Verdict,
} from '../protocol/diagram';
import { besideView } from './beside';
import { emptyGrouping, groupingOf, lackOn, type Lack } from './groups';
import { namingOf, nodeFacts, nodesInOrder, otherPodsOn, podState, selectingKeys } from './nodes';
import { poolsOf } from './pools';
import { Subject } from './subject';
import { leadingPod, verdictOn } from './verdict';

/** The forecast of the file in the editor. */
export interface Previewed {
  /** The file's DaemonSets as Apply would leave them. */
  drafted: DaemonSet[];
  /** Its words for a picture of the DaemonSet `shown`. */
  beside(shown: string | undefined): Preview;
  outdated?: boolean;
}

export interface DiagramOptions {
  /** `namespace/name`. One that is not in the cluster is drawn as empty nodes. */
  follow?: string;
  /** A Deployment, as `namespace/name`, whose Pods are shown too. */
  beside?: string;
  previewed?: Previewed;
  /** Leaves out everything that would answer a prediction or a drill. */
  conceal?: boolean;
  /** Also leaves out taints, labels and other Pods, which are often the very cause that the learner is to find. */
  concealNodes?: boolean;
}

type Revisions = Map<string | undefined, number>;

export function diagramView(cluster: Cluster, options: DiagramOptions = {}): DiagramView {
  const { follow, concealNodes = false, conceal = concealNodes } = options;
  const { api } = cluster;
  const live = api.list('DaemonSet');
  const previewed = conceal ? undefined : options.previewed;
  const drafted = previewed?.drafted ?? [];
  const unborn = drafted.filter(({ metadata }) => !api.get('DaemonSet', metadata.namespace, metadata.name));
  const all = [...live, ...unborn];
  const key = follow ?? live.toSorted(byAge).map(keyOf).at(-1);
  const shown = all.find((each) => keyOf(each) === key);
  const beside = options.beside && !concealNodes ? besideView(api, options.beside) : undefined;

  const subject = shown && !unborn.includes(shown) ? new Subject(api, shown) : undefined;
  const revisions = subject ? revisionNumbers(api, subject.daemonSet) : new Map<string, number>();
  const selecting = conceal ? [] : [shown, ...drafted].filter((each) => each && shown && keyOf(each) === keyOf(shown));
  const keys = new Set(selecting.flatMap((each) => (each ? selectingKeys(podSpecOf(each)) : [])));
  const inOrder = nodesInOrder(api);
  const lacks = new Map<string, Lack | undefined>();
  const nodes = inOrder.map((node): NodeView => {
    const verdict = subject && !conceal ? verdictOn(cluster, subject, node) : undefined;
    if (subject && verdict) lacks.set(node.metadata.name, lackOn(subject, node, verdict));
    const { powered = false, shortOf } = findMachine(cluster.world, node.metadata.name) ?? {};
    return {
      ...nodeFacts(node, keys),
      ...(!conceal && { powered, ...(shortOf && { shortOf }) }),
      taints: taintViews(node, conceal ? undefined : shown),
      pods: subject ? podViews(subject, node, revisions, verdict) : [],
      ...otherPodsOn(api, node),
      ...(beside && { besidePods: beside.podsOn(node) }),
      ...(verdict && { verdict }),
      ...(concealNodes && { labels: [], taints: [], otherPods: [], otherPodCount: 0 }),
    };
  });
  return {
    choices: [...all.map(keyOf), ...(key && !shown ? [key] : [])].sort(byText),
    ...(key && { daemonSet: shown ? daemonSetView(shown, subject, revisions) : absentView(key) }),
    deployments: concealNodes ? [] : api.list('Deployment').map(keyOf).sort(byText),
    ...(beside && { beside: beside.deployment }),
    nodes,
    ...namingOf(nodes.map(({ name }) => name)),
    ...(!conceal && { grouping: subject ? groupingOf(poolsOf(inOrder), lacks) : emptyGrouping(poolsOf(inOrder)) }),
    ...(previewed && { preview: { ...previewed.beside(key), ...(previewed.outdated && { outdated: true }) } }),
    concealed: conceal,
  };
}

function revisionNumbers(api: ApiReader, daemonSet: DaemonSet): Revisions {
  return new Map(
    revisionsOf(api, daemonSet).map(({ metadata, revision }) => [metadata.labels?.[REVISION_LABEL], revision]),
  );
}

function imagesOf({ containers }: Pod['spec']): string[] {
  return containers.map(({ image = '' }) => image);
}

function strategyOf({ spec: { updateStrategy } }: DaemonSet): string {
  if (updateStrategy?.type === 'OnDelete') return 'OnDelete';
  const { maxSurge = 0, maxUnavailable } = updateStrategy?.rollingUpdate ?? {};
  return `RollingUpdate, ${parseInt(String(maxSurge)) > 0 ? `maxSurge ${maxSurge}` : `maxUnavailable ${maxUnavailable}`}`;
}

export function countsOf({ status }: DaemonSet): DaemonSetCounts {
  return {
    desired: status.desiredNumberScheduled,
    current: status.currentNumberScheduled,
    ready: status.numberReady,
    upToDate: status.updatedNumberScheduled ?? 0,
    available: status.numberAvailable ?? 0,
    misscheduled: status.numberMisscheduled,
  };
}

function absentView(key: string): DaemonSetView {
  const [namespace = '', name = ''] = key.split('/');
  return { key, namespace, name, strategy: '', images: [], deleting: false };
}

function imageChanged({ api, daemonSet }: Subject): boolean {
  const templates = revisionsOf(api, daemonSet).map(
    ({ data }) => (data as Partial<DaemonSet> | undefined)?.spec?.template,
  );
  return new Set(templates.flatMap((each) => (each?.spec?.containers ? imagesOf(each.spec).join() : []))).size > 1;
}

/** Only a DaemonSet that is in the cluster has a `subject`. */
function daemonSetView(daemonSet: DaemonSet, subject: Subject | undefined, revisions: Revisions): DaemonSetView {
  const { metadata } = daemonSet;
  const revision = subject && revisions.get(subject.hash);
  return {
    key: keyOf(daemonSet),
    namespace: metadata.namespace ?? '',
    name: metadata.name,
    ...(subject && { counts: countsOf(daemonSet), imageChanged: imageChanged(subject) }),
    strategy: strategyOf(daemonSet),
    ...(revision !== undefined && { revision }),
    images: imagesOf(podSpecOf(daemonSet)),
    deleting: isDeleting(daemonSet),
  };
}

/** The Pod that the verdict is about comes last. */
function podViews(subject: Subject, node: Node, revisions: Revisions, verdict: Verdict | undefined): PodView[] {
  const leading = leadingPod(subject, node);
  const others = subject.pods.get(node.metadata.name)?.filter((pod) => pod !== leading) ?? [];
  return (leading ? [...others, leading] : []).map((pod) => {
    const { status, ready, total, restarts } = podStatus(pod);
    const revision = revisions.get(pod.metadata.labels?.[REVISION_LABEL]);
    return {
      name: pod.metadata.name,
      status,
      ready: `${ready}/${total}`,
      restarts,
      state: podState(pod, pod === leading ? verdict : undefined),
      images: imagesOf(pod.spec),
      ...(revision !== undefined && { revision }),
      old: !isPodCurrent(subject.daemonSet, pod, subject.hash),
      ...graceOf(pod),
    };
  });
}

function graceOf({ metadata: { deletionTimestamp, deletionGracePeriodSeconds } }: Pod): Pick<PodView, 'grace'> {
  if (!deletionTimestamp || !deletionGracePeriodSeconds) return {};
  const until = Date.parse(deletionTimestamp);
  return { grace: { from: until - deletionGracePeriodSeconds * 1000, until } };
}

function taintViews(node: Node, daemonSet: DaemonSet | undefined): NodeView['taints'] {
  const checks = daemonSet && place(node, podSpecOf(daemonSet)).gates.find((gate) => gate.name === 'taints')?.checks;
  return (node.spec.taints ?? []).map(({ key, value, effect }, index) => ({
    key,
    ...(value && { value }),
    effect,
    ...(checks && { tolerated: checks[index]?.passed }),
  }));
}
