import { StatusError } from '../../cluster/api/types';
import type { StreamOptions } from '../../cluster/nodes/machine/processes';
import { isPodTerminal } from '../../cluster/pods';
import type { Pod } from '../../cluster/types';
import type { Invocation } from '../command';
import { KubectlError, PlainError } from '../errors';
import { checkPodAccess } from '../server';
import { findContainer } from './pods';

export function refuseCompleted(pod: Pod): void {
  if (isPodTerminal(pod))
    throw new KubectlError(`cannot exec into a container in a completed pod; current phase is ${pod.status.phase}`);
}

/** Runs a command in a container, and fails if that does. */
export async function execIn(
  { host, proc, server }: Invocation,
  pod: Pod,
  container: string,
  argv: readonly string[],
  streams: StreamOptions,
): Promise<void> {
  checkPodAccess(server, pod, 'exec');
  if (!findContainer(pod, container))
    throw new StatusError(400, 'BadRequest', `container ${container} is not valid for pod ${pod.metadata.name}`);
  host.read?.(pod, 'exec');
  try {
    const exitCode = await server.kubelets.exec(proc, pod, container, argv, streams);
    if (exitCode !== 0) throw new PlainError(`command terminated with exit code ${exitCode}`, exitCode);
  } catch (error) {
    throw error instanceof StatusError && error.reason !== 'BadRequest' && error.reason !== ''
      ? new KubectlError(error.message)
      : error;
  }
}
