import type { HookKind } from '../runtime/interface';
import { containerKey, type RunningContainer } from '../runtime/pod-runs';
import type { Kubelet } from './kubelet';
import { checkOverNetwork } from './network-checks';

type Needs = Pick<Kubelet, 'network' | 'runtime'>;

/**
 * Starts a lifecycle hook. If its result is known at once, this calls `finish`. Otherwise the hook runs in the
 * container, and the runtime reports its exit later.
 */
export function runHook(
  kubelet: Needs,
  container: RunningContainer,
  kind: HookKind,
  finish: (failure?: string) => void,
): void {
  const { runtime } = kubelet;
  const key = containerKey(container.run.uid, container.spec.name);
  const { exec, httpGet, sleep } = container.spec.lifecycle?.[kind] ?? {};
  if (sleep) return runtime.exec(key, kind, sleep.seconds * 1000);
  if (!exec?.command || container.instance.launch.imported) {
    // Any HTTP answer satisfies a hook.
    const { failure, answered } = checkOverNetwork(kubelet, container, { httpGet });
    return finish(answered ? undefined : failure);
  }
  if (runtime.assumesSuccess(container, exec.command)) return finish();
  const failure = runtime.checkCommand(container, exec.command);
  if (!failure) runtime.exec(key, kind, exec.command);
  else finish(failure);
}

/** The error for a hook whose command has exited, or undefined if it succeeded. */
export function hookFailure(
  { spec }: RunningContainer,
  kind: HookKind,
  code: number,
  output: string,
): string | undefined {
  const command = spec.lifecycle?.[kind]?.exec?.command?.join(' ');
  return code === 0 ? undefined : `command '${command}' exited with ${code}: , message: ${JSON.stringify(output)}`;
}
