import type { ExecRole } from '../runtime/interface';
import type { RunningContainer } from '../runtime/pod-runs';
import { finishPostStart } from './container-start';
import { finishPreStop } from './container-stop';
import { hookFailure } from './hooks';
import type { Kubelet } from './kubelet';
import { probeExited } from './probes';

/** Passes the exit of a command that the kubelet ran in a container to the hook or probe that it was for. */
export function execExited(
  kubelet: Kubelet,
  container: RunningContainer,
  role: ExecRole,
  code: number,
  output: string,
): void {
  if (role === 'postStart') finishPostStart(kubelet, container, hookFailure(container, role, code, output));
  else if (role === 'preStop') finishPreStop(kubelet, container, hookFailure(container, role, code, output));
  else probeExited(kubelet, container, role, code, output);
}
