import { isUnderWay } from './activity';
import { createCluster, type ClusterSpec } from './bootstrap/create';
import type { Cluster } from './cluster';
import { byText } from '../base/json';
import type { apps, core, DaemonSet, Node, Pod } from './types';

export const [CONTROL_PLANE, WORKER, WORKER2] = [
  'devops-cluster-control-plane',
  'devops-cluster-worker',
  'devops-cluster-worker2',
];
export const EVERYWHERE = { tolerations: [{ operator: 'Exists' }] };

const NAMESPACE = 'lab';
const USER = { manager: 'test', fieldValidation: 'Strict' } as const;

export function podSpec(spec: Partial<core.PodSpec> = {}, container: Partial<core.Container> = {}): core.PodSpec {
  const command = ['sh', '-c', 'trap exit TERM; sleep 100000 & wait'];
  return { containers: [{ name: 'main', image: 'busybox:1.36', command, ...container }], ...spec };
}

/** For tests: a cluster driven through its API, in a namespace of its own. */
export class TestCluster {
  constructor(public cluster: Cluster) {}

  static async create(spec?: ClusterSpec): Promise<TestCluster> {
    const lab = new TestCluster(await createCluster(spec));
    lab.cluster.api.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: NAMESPACE } }, USER);
    return lab.settle();
  }

  async settle(): Promise<this> {
    if (!(await this.cluster.advance(3_600_000, () => !isUnderWay(this.cluster))))
      throw new Error('The cluster never settled.');
    return this;
  }

  async wait(seconds: number): Promise<void> {
    await this.cluster.advance(seconds * 1000);
  }

  create(apiVersion: string, kind: string, name: string, fields: object, metadata: object = {}): this {
    this.cluster.api.create(
      { apiVersion, kind, metadata: { name, namespace: NAMESPACE, ...metadata }, ...fields },
      USER,
    );
    return this;
  }

  workload(
    kind: string,
    name: string,
    pod = podSpec(),
    spec: Partial<apps.DaemonSetSpec | apps.DeploymentSpec> = {},
  ): this {
    const labels = { app: name };
    return this.create('apps/v1', kind, name, {
      spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod }, ...spec },
    });
  }

  pod(name: string, spec = podSpec()): this {
    return this.create('v1', 'Pod', name, { spec }, { labels: { app: name } });
  }

  patch(kind: string, name: string, patch: object): this {
    this.cluster.api.patch(kind, NAMESPACE, name, 'strategic', patch, USER);
    return this;
  }

  setImage(kind: string, name: string, image: string): this {
    return this.patch(kind, name, { spec: { template: { spec: { containers: [{ name: 'main', image }] } } } });
  }

  taint(node: string, ...taints: core.Taint[]): this {
    return this.patch('Node', node, { spec: { taints } });
  }

  delete(kind: string, name: string, propagationPolicy?: 'Foreground' | 'Orphan'): this {
    this.cluster.api.delete(kind, NAMESPACE, name, { propagationPolicy });
    return this;
  }

  node(name: string): Node {
    return this.cluster.api.get('Node', undefined, name) as Node;
  }

  daemonSet(name = 'agent'): DaemonSet {
    return this.cluster.api.get('DaemonSet', NAMESPACE, name) as DaemonSet;
  }

  /** DESIRED, CURRENT, READY, UP-TO-DATE and AVAILABLE, then the misscheduled. */
  counts(name = 'agent'): string {
    const {
      desiredNumberScheduled,
      currentNumberScheduled,
      numberReady,
      updatedNumberScheduled,
      numberAvailable,
      numberMisscheduled,
    } = this.daemonSet(name).status;
    return [
      desiredNumberScheduled,
      currentNumberScheduled,
      numberReady,
      updatedNumberScheduled ?? 0,
      numberAvailable ?? 0,
      numberMisscheduled,
    ].join(' ');
  }

  /** In order of node. */
  pods(app = 'agent'): Pod[] {
    const pods = this.cluster.api.list('Pod', { namespace: NAMESPACE, labelSelector: `app=${app}` });
    return pods.sort((a, b) => byText(a.spec.nodeName ?? '', b.spec.nodeName ?? ''));
  }

  nodesOf(app = 'agent'): (string | undefined)[] {
    return this.pods(app).map(({ spec }) => spec.nodeName);
  }

  events(reason: string): string[] {
    return this.cluster.api
      .list('Event', { namespace: NAMESPACE })
      .flatMap((event) => (event.reason === reason ? [event.message ?? ''] : []));
  }

  journal(): string[] {
    return this.cluster.journal.entries().map(({ actor, text }) => `${actor} ${text}`);
  }
}
