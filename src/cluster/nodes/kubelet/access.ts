import type { Output, Process, SpawnOptions } from '../../../sh/types';
import { allContainers } from '../../api/pod-resources';
import { StatusError } from '../../api/types';
import { addressOf, hostOf } from '../machine/state';
import type { core, Pod } from '../../types';
import { containerExited } from './containers';
import type { Kubelet } from './context';
import { imageNote } from '../images/catalog';
import type { LogLine } from '../runtime/logs';
import { execFailure, processSetting, startFailure } from '../runtime/container-machine';
import { containerIn, containerKey, runUidOf } from '../runtime/pod-runs';

export interface ExecOptions {
  stdin?: boolean;
  tty?: boolean;
  /** The command stands in for a PID 1 that was waiting for input, so the container exits with it. */
  attach?: boolean;
}

const badRequest = (message: string): StatusError => new StatusError(400, 'BadRequest', message);
const internal = (message: string): StatusError =>
  new StatusError(500, 'InternalError', `Internal error occurred: ${message}`);

/** The API server passes both requests on to the node's kubelet. Gives why it could not, as Go's client says it. */
function dialFailure({ api, world }: Kubelet, pod: Pod, path: string): string | undefined {
  const node = pod.spec.nodeName ?? '';
  const host = hostOf(world, node);
  if (!host || !api.get('Node', undefined, node)) throw new StatusError(404, 'NotFound', `pods "${node}" not found`);
  if (host.running) return undefined;
  const address = `${addressOf(host)}:10250`;
  return `"https://${address}${path}": dial tcp ${address}: connect: connection refused`;
}

function checkContainer({ metadata, spec }: Pod, container: string): void {
  if (!allContainers(spec).some(({ name }) => name === container))
    throw badRequest(`container ${container} is not valid for pod ${metadata.name}`);
}

export function containerLogs(kubelet: Kubelet, pod: Pod, container: string, previous: boolean): LogLine[] {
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
  if (run && instance) return kubelet.logs.read(instance);
  return [
    { at: kubelet.world.now, text: `unable to retrieve container logs for containerd://${id}`, unterminated: true },
  ];
}

/** Which life of the container to show, going by the Pod's status. */
function instanceToRead({ metadata, status }: Pod, container: string, previous: boolean): string {
  const subject = `container "${container}" in pod "${metadata.name}"`;
  const statuses: core.ContainerStatus[] = [
    ...(status.containerStatuses ?? []),
    ...(status.initContainerStatuses ?? []),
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
  kubelet: Kubelet,
  proc: Process,
  pod: Pod,
  name: string,
  argv: readonly string[],
  { stdin, tty, attach }: ExecOptions,
): Promise<number> {
  const { metadata, spec } = pod;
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

  const note = imageNote(container.instance.image);
  if (note) proc.note(note);
  const failure = startFailure(kubelet, container, argv);
  if (failure)
    throw internal(`Internal error occurred: error executing command in container: ${execFailure(kubelet, failure)}`);
  const exitCode = await runRemotely(proc, argv, processSetting(kubelet, container), { stdin, tty });
  const after = kubelet.runs.running(containerKey(container.run.uid, name));
  if (attach && after?.instance.id === container.instance.id) containerExited(kubelet, after, exitCode);
  return exitCode;
}

/** Runs a command on another machine with this process's streams, which are a terminal only if one was asked for. */
export function runRemotely(
  proc: Process,
  argv: readonly string[],
  setting: Pick<SpawnOptions, 'machine' | 'env' | 'cwd'>,
  { stdin, tty }: ExecOptions,
): Promise<number> {
  const plain = (output: Output): Output =>
    output.isTerminal && !tty ? { isTerminal: false, write: (text) => output.write(text) } : output;
  return proc.run(argv, {
    ...setting,
    env: tty ? new Map([...setting.env, ['TERM', 'xterm']]) : setting.env,
    stdin: stdin ? proc.stdin : undefined,
    stdout: plain(proc.stdout),
    stderr: tty ? proc.stdout : plain(proc.stderr),
  });
}
