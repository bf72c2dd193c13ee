import type { ApiReader } from '../../api/types';
import type { Kinds } from '../../types';
import type { World } from '../../world';
import { portsOf } from '../images/catalog';
import type { ProcessLocation } from '../machine/processes';
import { addressOf, allMachines, knownMachine, podNetworkOf } from '../machine/state';
import { runningIn, type PodRuns } from '../runtime/pod-runs';
import { LOOPBACK, resolveName } from './dns';
import { respond, type HttpNeeds, type Reply, type Server } from './http';
import { backendsOf, portNumber } from './services';

/** How an attempt to connect went. Without an address, the name did not resolve. */
export interface Connection {
  address?: string;
  /** `closed` is a connection that was accepted, and then ended with no answer. */
  failure?: 'refused' | 'unreachable' | 'closed';
  reply?: Reply;
}

/** Undefined if the connection is refused. */
type Routed = Server | 'unreachable' | undefined;

interface NetworkNeeds extends HttpNeeds {
  readonly world: World;
  readonly api: ApiReader;
  readonly runs: PodRuns;
}

/** Does the work of the Pod network, kube-proxy and DNS. Nothing outside the simulated cluster can be reached. */
export class Network {
  constructor(private readonly needs: NetworkNeeds) {}

  /** Connects to a port and, if there is a `path`, asks for it over HTTP. */
  connect(from: ProcessLocation, name: string, port: number, path?: string): Connection {
    const { api, runs, world } = this.needs;
    const run = runs.running(from.container ?? '')?.run;
    const address = resolveName(world, api, run, name);
    if (!address) return {};
    const self = run?.ip ?? addressOf(knownMachine(world, from.node));
    // On a node's own network, host ports answer on the loopback address too.
    return this.answer(address, this.route(address === LOOPBACK ? self : address, port, from.node), path);
  }

  /** From the machine that the nodes run on, which reaches their addresses and no others. */
  connectFromOutside(address: string, port: number, path?: string): Connection {
    const isNode = allMachines(this.needs.world).some((each) => addressOf(each) === address);
    return this.answer(address, isNode ? this.route(address, port, '') : 'unreachable', path);
  }

  /** To the loopback address of a Pod's own network, as the runtime does for a forwarded port. */
  connectInPod(uid: string, port: number, path?: string): Connection {
    const run = this.needs.runs.get(uid);
    if (!run?.sandboxReady) return { address: LOOPBACK, failure: 'unreachable' };
    return this.answer(LOOPBACK, this.serverAt(run.node, run.ip ?? '', port), path);
  }

  private answer(address: string, server: Routed, path: string | undefined): Connection {
    if (!server || server === 'unreachable') return { address, failure: server ?? 'refused' };
    return path === undefined ? { address } : { address, reply: this.get(server, path) };
  }

  get(server: Server, path: string): Reply {
    return respond(this.needs, server, path);
  }

  /** Who listens at an address on a node. Pods with `hostNetwork` all share the node's address. */
  serverAt(node: string, address: string, port: number): Server | undefined {
    for (const container of this.needs.runs.on(node).flatMap((run) => (run.ip === address ? runningIn(run) : []))) {
      const { image, launch, listeners = [] } = container.instance;
      const described = launch.runs === 'daemon' && portsOf(image, container.spec, launch.argv).includes(port);
      const listener = described ? { port } : listeners.find((each) => each.port === port);
      if (listener) return { container, listener };
    }
    return undefined;
  }

  /** `caller` is the node that the connection starts on. */
  private route(address: string, port: number, caller: string): Routed {
    const { api, runs, world } = this.needs;
    const services = api.list('Service');
    const forward = (service: Kinds['Service'], target: number | string | undefined, onlyOn?: string): Routed => {
      const backends = backendsOf(api, service);
      const pod = backends.find(({ spec }) => !onlyOn || spec.nodeName === onlyOn);
      if (backends.length === 0 || target === undefined) return undefined;
      // kube-proxy drops the packets when a Local policy leaves it no backend.
      if (!pod?.status.podIP) return 'unreachable';
      return this.route(pod.status.podIP, portNumber(pod.spec.containers, target) ?? 0, caller);
    };
    const service = services.find(({ spec }) => spec.clusterIP === address);
    if (service) {
      const target = service.spec.ports?.find((each) => each.port === port)?.targetPort;
      return forward(service, target, service.spec.internalTrafficPolicy === 'Local' ? caller : undefined);
    }
    const machine = allMachines(world).find(
      (each) => addressOf(each) === address || address.startsWith(`${podNetworkOf(each)}.`),
    );
    if (!machine?.powered) return 'unreachable';
    const here = runs.on(machine.name).filter(({ sandboxReady }) => sandboxReady);
    if (address !== addressOf(machine))
      return here.some(({ ip }) => ip === address) ? this.serverAt(machine.name, address, port) : 'unreachable';
    for (const { pod, ip = '' } of here)
      for (const { hostPort, containerPort } of pod.spec.containers.flatMap(({ ports = [] }) => ports))
        if (hostPort === port) return this.serverAt(machine.name, ip, containerPort);
    for (const each of services) {
      const target = each.spec.ports?.find(({ nodePort }) => nodePort === port)?.targetPort;
      const isLocal = each.spec.externalTrafficPolicy === 'Local' && caller !== machine.name;
      if (target !== undefined && target !== port) return forward(each, target, isLocal ? machine.name : undefined);
    }
    return this.serverAt(machine.name, address, port);
  }
}
