import type { Process } from '../../../sh/types';
import { withEphemeralContainers } from '../../api/pod-resources';
import { StatusError } from '../../api/types';
import type { core, Pod } from '../../types';
import type { StreamOptions } from '../machine/processes';
import { addressOf, findMachine } from '../machine/state';
import type { LogLine } from '../runtime/interface';
import { containerIn, containerKey, runUidOf } from '../runtime/pod-runs';
import { containerExited } from './container-exit';
import type { Kubelet } from './kubelet';
import { execFailure } from './messages';

type Needs = Pick<Kubelet, 'api' | 'events' | 'journal' | 'runs' | 'runtime' | 'timers' | 'world'>;

export interface ExecOptions extends StreamOptions {
  /** The command stands in for a PID 1 that was waiting for input, so the container exits with it. */
  attach?: boolean;
}

const badRequest = (message: string): StatusError => new StatusError(400, 'BadRequest', message);
const internal = (message: string): StatusError =>
  new StatusError(500, 'InternalError', `Internal error occurred: ${message}`);

/** The API server forwards logs and exec to the node's kubelet. Returns Go's error if it cannot connect. */
function dialFailure({ api, world }: Needs, pod: Pod, path: string): string | undefined {
  const node = pod.spec.nodeName ?? '';
  const machine = findMachine(world, node);
  if (!machine || !api.get('Node', undefined, node)) throw new StatusError(404, 'NotFound', `pods "${node}" not found`);
  if (machine.running) return undefined;
  const address = `${addressOf(machine)}:10250`;
  return `"https://${address}${path}": dial tcp ${address}: connect: connection refused`;
}

export function dialKubelet(kubelet: Needs, pod: Pod): void {
  const failure = dialFailure(kubelet, pod, '');
  if (failure) throw new StatusError(500, '', `error dialing backend: ${failure.slice(failure.indexOf('dial tcp'))}`);
}

function checkContainer({ metadata, spec }: Pod, container: string): void {
  if (!withEphemeralContainers(spec).some(({ name }) => name === container))
    throw badRequest(`container ${container} is not valid for pod ${metadata.name}`);
}

export function containerLogs(kubelet: Needs, pod: Pod, container: string, previous: boolean): LogLine[] {
  const { name, namespace } = pod.metadata;
  checkContainer(pod, container);
  if (!pod.spec.nodeName) return [];
  const path = `/containerLogs/${namespace}/${name}/${container}${previous ? '?previous=true' : ''}`;
  const failure = dialFailure(kubelet, pod, path);
  if (failure) throw new StatusError(500, '', `Get ${failure}`);

  const id = instanceToRead(pod, container, previous).replace('containerd://', '');
  const run = kubelet.runs.get(runUidOf(pod));
  const state = run && containerIn(run, container);
  const instance = [state?.current, state?.previous].find((each) => each?.id === id);
  if (run && instance) return kubelet.runtime.readLogs(instance);
  return [
    { at: kubelet.world.now, text: `unable to retrieve container logs for containerd://${id}`, unterminated: true },
  ];
}

/** Which instance of the container to show, going by the Pod's status. */
function instanceToRead({ metadata, status }: Pod, container: string, previous: boolean): string {
  const subject = `container "${container}" in pod "${metadata.name}"`;
  const statuses: core.ContainerStatus[] = [
    ...(status.containerStatuses ?? []),
    ...(status.initContainerStatuses ?? []),
    ...(status.ephemeralContainerStatuses ?? []),
  ];
  const { state, lastState, containerID } = statuses.find(({ name }) => name === container) ?? {};
  if (!state) throw badRequest(`${subject} is not available`);
  const last = lastState?.terminated?.containerID;
  if (previous && !last) throw badRequest(`previous terminated ${subject} not found`);
  const id = previous || state.waiting ? last : containerID;
  if (id) return id;
  if (!state.waiting) throw badRequest(`${subject} is terminated`);
  const { reason } = state.waiting;
  const why =
    reason === 'ErrImagePull'
      ? "image can't be pulled"
      : reason === 'ImagePullBackOff'
        ? 'trying and failing to pull image'
        : reason;
  throw badRequest(`${subject} is waiting to start: ${why}`);
}

export async function execInContainer(
  kubelet: Needs,
  proc: Process,
  pod: Pod,
  name: string,
  argv: readonly string[],
  { attach, ...options }: ExecOptions,
): Promise<number> {
  const { metadata, spec } = pod;
  const { stdin, tty } = options;
  checkContainer(pod, name);
  if (!spec.nodeName) throw badRequest(`pod ${metadata.name} does not have a host assigned`);
  const query = new URLSearchParams(argv.map((word) => ['command', word]));
  const streams = `${tty ? '' : '&error=1'}${stdin ? '&input=1' : ''}&output=1${tty ? '&tty=1' : ''}`;
  const unreachable = dialFailure(
    kubelet,
    pod,
    `/exec/${metadata.namespace}/${metadata.name}/${name}?${query.toString()}${streams}`,
  );
  if (unreachable) throw internal(`error sending request: Post ${unreachable}`);
  const container = kubelet.runs.running(containerKey(runUidOf(pod), name));
  if (!container) throw internal(`unable to upgrade connection: container not found ("${name}")`);

  const note = kubelet.runtime.imageNote(container.instance.image);
  if (note) proc.note(note);
  const failure = kubelet.runtime.checkCommand(container, argv);
  if (failure)
    throw internal(`Internal error occurred: error executing command in container: ${execFailure(kubelet, failure)}`);
  const exitCode = await kubelet.runtime.execWithStreams(proc, container, argv, options);
  const after = kubelet.runs.running(containerKey(container.run.uid, name));
  if (attach && after?.instance.id === container.instance.id) containerExited(kubelet, after, exitCode);
  return exitCode;
}
