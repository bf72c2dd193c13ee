import { byText, equal } from '../../base/json';
import { matchesSelector } from '../api/selectors';
import type { WatchEvent } from '../api/types';
import type { Component, Context } from '../component';
import { isDeleting, isPodReady, isPodTerminal } from '../pods';
import { isKind, keyOf, splitKey, type core, type Kinds, type KubeObject, type Pod } from '../types';
import { controllerReference } from './ownership';
import { WorkQueue } from './queue';
import { MANAGER, omitEmpty, remove } from './writes';

type Service = Kinds['Service'];

/** Pods on which a Service's ports resolve to the same numbers. */
interface Backends {
  ports: core.EndpointPort[];
  pods: Pod[];
}

const SLICE_MANAGER = { 'endpointslice.kubernetes.io/managed-by': 'endpointslice-controller.k8s.io' };

const selects = ({ spec }: Service, pod: KubeObject | undefined): boolean =>
  !!pod && !!spec.selector && matchesSelector({ matchLabels: spec.selector }, pod.metadata.labels);

/** Lists the Pods behind each Service, as Endpoints and as EndpointSlices. */
export class EndpointsController implements Component {
  readonly handlers: Component['handlers'];
  private readonly queue: WorkQueue;

  constructor(private readonly context: Context) {
    this.queue = new WorkQueue(context, 'endpoints', (key) => this.sync(key));
    this.handlers = this.queue.handlers;
  }

  observe({ type, object, old }: WatchEvent): void {
    const { namespace, labels } = object.metadata;
    if (isKind(object, 'Service') || (type === 'DELETED' && isKind(object, 'Endpoints'))) this.queue.add(keyOf(object));
    else if (type === 'DELETED' && object.kind === 'EndpointSlice')
      this.queue.add(`${namespace}/${labels?.['kubernetes.io/service-name']}`);
    else if (isKind(object, 'Pod'))
      for (const service of this.context.api.list('Service', { namespace }))
        if (selects(service, object) || selects(service, old)) this.queue.add(keyOf(service));
  }

  private sync(key: string): void {
    const { api } = this.context;
    const [namespace, name] = splitKey(key);
    const service = api.get('Service', namespace, name);
    const endpoints = api.get('Endpoints', namespace, name);
    if (!service && endpoints) remove(api, endpoints);
    if (!service?.spec.selector || service.spec.type === 'ExternalName') return;
    const pods = api
      .list('Pod', { namespace })
      .filter((pod) => selects(service, pod) && pod.status.podIP && !isPodTerminal(pod));
    const groups = groupByPorts(service, pods);
    const labels = {
      ...service.metadata.labels,
      ...(service.spec.clusterIP === 'None' && { 'service.kubernetes.io/headless': '' }),
    };

    this.put(endpoints, {
      apiVersion: 'v1',
      kind: 'Endpoints',
      metadata: { name, namespace, labels: { ...labels, 'endpoints.kubernetes.io/managed-by': 'endpoint-controller' } },
      subsets: omitEmpty(groups.flatMap((group) => subsetOf(service, group) ?? [])),
    });

    const slices = api.ownedBy(service.metadata.uid).filter(({ kind }) => kind === 'EndpointSlice');
    const wanted = groups.length > 0 ? groups : [{ ports: [], pods: [] }];
    for (const spare of slices.slice(wanted.length)) remove(api, spare);
    const sliceLabels = { ...labels, ...SLICE_MANAGER, 'kubernetes.io/service-name': name };
    const metadata = {
      generateName: `${name}-`,
      namespace,
      labels: sliceLabels,
      ownerReferences: [controllerReference(service)],
    };
    for (const [index, group] of wanted.entries())
      this.put(slices[index], {
        apiVersion: 'discovery.k8s.io/v1',
        kind: 'EndpointSlice',
        metadata,
        addressType: 'IPv4',
        endpoints: omitEmpty(group.pods.map((pod) => sliceEndpointOf(service, pod))),
        ports: omitEmpty(group.ports.map((port) => ({ ...port, name: port.name ?? '' }))),
      });
  }

  private put(existing: KubeObject | undefined, body: { metadata: object; [field: string]: unknown }): void {
    const next = { ...body, metadata: { ...existing?.metadata, ...body.metadata } };
    if (!existing) this.context.api.create(next, MANAGER);
    else if (!equal(existing, next)) this.context.api.update(next, MANAGER);
  }
}

function groupByPorts({ spec }: Service, pods: Pod[]): Backends[] {
  const groups = new Map<string, Backends>();
  for (const pod of pods.toSorted((a, b) => byText(a.status.podIP ?? '', b.status.podIP ?? ''))) {
    const declared = pod.spec.containers.flatMap((container) => container.ports ?? []);
    const ports = (spec.ports ?? []).flatMap(({ appProtocol, name, protocol, targetPort }) => {
      const port =
        typeof targetPort === 'string' ? declared.find((each) => each.name === targetPort)?.containerPort : targetPort;
      return port ? [{ appProtocol, name, port, protocol }] : [];
    });
    const key = JSON.stringify(ports);
    groups.set(key, { ports, pods: [...(groups.get(key)?.pods ?? []), pod] });
  }
  return [...groups.values()];
}

function targetOf({ metadata: { name, namespace, uid }, spec }: Pod): object {
  return { nodeName: spec.nodeName, targetRef: { kind: 'Pod', name, namespace, uid } };
}

const takesTraffic = ({ spec }: Service, pod: Pod): boolean =>
  !!spec.publishNotReadyAddresses || (isPodReady(pod) && !isDeleting(pod));

function subsetOf(service: Service, { ports, pods }: Backends): core.EndpointSubset | undefined {
  const listed = pods.filter((pod) => takesTraffic(service, pod) || !isDeleting(pod));
  if (listed.length === 0 || (ports.length === 0 && service.spec.ports)) return undefined;
  const addresses = (ready: boolean): core.EndpointAddress[] | undefined =>
    omitEmpty(
      listed
        .filter((pod) => takesTraffic(service, pod) === ready)
        .map((pod) => ({ ip: pod.status.podIP ?? '', ...targetOf(pod) })),
    );
  return { addresses: addresses(true), notReadyAddresses: addresses(false), ports: omitEmpty(ports) };
}

function sliceEndpointOf(service: Service, pod: Pod): object {
  const conditions = { ready: takesTraffic(service, pod), serving: isPodReady(pod), terminating: isDeleting(pod) };
  return { addresses: [pod.status.podIP], conditions, ...targetOf(pod) };
}
