import { own } from '../../../base/json';
import { resolvePath } from '../../../sh/files';
import { matchesSelector } from '../../api/selectors';
import { addressOf, allHosts, podNetworkOf } from '../machine/state';
import { isDeleting, isPodReady } from '../../pods';
import type { core, Kinds } from '../../types';
import { knownHost, type Kubelet } from '../kubelet/context';
import { imageOf, portsOf } from '../images/catalog';
import { containerMachine, hostnameOf, usesClusterDns } from '../runtime/container-machine';
import type { Site } from '../programs/installed';
import { runningIn, type Listener, type PodRun, type Running } from '../runtime/pod-runs';

export interface Reply {
  status: number;
  body: string;
}

/** How a connection went. Without an address, the name did not resolve. */
export interface Exchange {
  address?: string;
  failure?: 'refused' | 'unreachable';
  reply?: Reply;
}

export interface Server {
  container: Running;
  listener: Listener;
}

const LOOPBACK = '127.0.0.1';

/** Connects from a site and, given a path, asks for it over HTTP. Nothing outside the simulated cluster exists. */
export function exchange(site: Site, name: string, port: number, path?: string): Exchange {
  const { kubelet } = site;
  const from = kubelet.runs.running(site.container ?? '')?.run;
  const address = resolve(kubelet, from, name);
  if (!address) return {};
  const self = from?.ip ?? addressOf(knownHost(kubelet, site.node));
  // On a node's own network, host ports answer on the loopback address too.
  const server = route(kubelet, address === LOOPBACK ? self : address, port);
  if (!server || server === 'unreachable') return { address, failure: server ?? 'refused' };
  return path === undefined ? { address } : { address, reply: respond(kubelet, server, path) };
}

function resolve({ api, world }: Kubelet, from: PodRun | undefined, name: string): string | undefined {
  if (name === 'localhost' || name === '0.0.0.0' || name === '[::1]' || name.startsWith('127.')) return LOOPBACK;
  if (/^\d+(\.\d+){3}$/.test(name)) return name;
  if (from && name === hostnameOf(from)) return from.ip;
  const host = allHosts(world).find((each) => each.name === name);
  if (host) return addressOf(host);
  const [, serviceName = '', namespace] =
    /^([\w-]+)(?:\.([\w-]+)(?:\.svc(?:\.cluster\.local\.?)?)?)?$/.exec(name) ?? [];
  const service =
    from && usesClusterDns(from) && api.get('Service', namespace ?? from.pod.metadata.namespace, serviceName);
  if (!service) return undefined;
  return service.spec.clusterIP === 'None' ? backendsOf(api, service)[0]?.status.podIP : service.spec.clusterIP;
}

function backendsOf(api: Kubelet['api'], { metadata, spec }: Kinds['Service']): Kinds['Pod'][] {
  return api
    .list('Pod', { namespace: metadata.namespace })
    .filter((pod) => spec.selector && matchesSelector({ matchLabels: spec.selector }, pod.metadata.labels))
    .filter((pod) => isPodReady(pod) && !isDeleting(pod));
}

function route(kubelet: Kubelet, address: string, port: number): Server | 'unreachable' | undefined {
  const { api, runs, world } = kubelet;
  const service = api.list('Service').find(({ spec }) => spec.clusterIP === address);
  if (service) {
    const target = service.spec.ports?.find((each) => each.port === port)?.targetPort;
    const [pod] = backendsOf(api, service);
    if (!pod?.status.podIP || target === undefined) return undefined;
    return route(kubelet, pod.status.podIP, portNumber(pod.spec.containers, target) ?? 0);
  }
  const host = allHosts(world).find(
    (each) => addressOf(each) === address || address.startsWith(`${podNetworkOf(each)}.`),
  );
  if (!host?.powered) return 'unreachable';
  const here = runs.on(host.name).filter(({ sandboxReady }) => sandboxReady);
  if (address !== addressOf(host))
    return here.some(({ ip }) => ip === address) ? serverAt(kubelet, host.name, address, port) : 'unreachable';
  for (const { pod, ip = '' } of here)
    for (const { hostPort, containerPort } of pod.spec.containers.flatMap(({ ports = [] }) => ports))
      if (hostPort === port) return serverAt(kubelet, host.name, ip, containerPort);
  return serverAt(kubelet, host.name, address, port);
}

export function portNumber(containers: core.Container[], port: number | string): number | undefined {
  if (typeof port === 'number') return port;
  return containers.flatMap(({ ports = [] }) => ports).find(({ name }) => name === port)?.containerPort;
}

/** Who listens on a port of a network namespace, which the Pods on a node's network share with it. */
export function serverAt({ runs }: Kubelet, node: string, address: string, port: number): Server | undefined {
  for (const container of runs.on(node).flatMap((run) => (run.ip === address ? runningIn(run) : []))) {
    const { launch, listeners = [] } = container.instance;
    const described = launch.runs === 'daemon' && portsOf(container, launch.argv).includes(port);
    const listener = described ? { port } : listeners.find((each) => each.port === port);
    if (listener) return { container, listener };
  }
  return undefined;
}

export function respond(kubelet: Kubelet, { container, listener }: Server, target: string): Reply {
  const [path = '/'] = target.split('?');
  if (listener.reply !== undefined) {
    const [, status = '200', body = listener.reply] =
      /^HTTP\/\S+ (\d+)[^]*?\r?\n\r?\n([^]*)/.exec(listener.reply) ?? [];
    return { status: Number(status), body };
  }
  const { daemon, unknown } = imageOf(container.instance.image);
  const root = listener.root ?? daemon?.root;
  if (root) return serveFile(kubelet, container, resolvePath(root, `.${resolvePath('/', path)}`));
  const page = own(daemon?.routes, path) ?? (unknown || !daemon?.routes ? '' : undefined);
  if (page === undefined) return { status: 404, body: '404 page not found\n' };
  return { status: 200, body: typeof page === 'string' ? page : page(kubelet, container.run.node) };
}

function serveFile(kubelet: Kubelet, container: Running, path: string): Reply {
  const { fs } = containerMachine(kubelet, container);
  const entry = fs.stat(fs.stat(path)?.type === 'directory' ? resolvePath(path, 'index.html') : path);
  if (entry?.type === 'file') return { status: 200, body: entry.text };
  return {
    status: 404,
    body: '<html><head><title>404 Not Found</title></head><body><h1>404 Not Found</h1></body></html>\n',
  };
}
