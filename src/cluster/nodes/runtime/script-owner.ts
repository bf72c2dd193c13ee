import type { Kernel } from '../../../sh/kernel';
import type { ProcessEnvironment } from '../machine/processes';
import type { ScriptOwner } from '../scripts/types';
import type { RuntimeListener } from './interface';
import type { Logs } from './logs';
import { sharersOf } from './pid-namespaces';
import { containerKey, type PodRuns, type RunningContainer } from './pod-runs';

interface OwnerNeeds {
  readonly kernel: Kernel;
  readonly runs: PodRuns;
  readonly logs: Logs;
  readonly listener: RuntimeListener;
}

/** Connects running scripts to the containers that they belong to. */
export function scriptOwner(
  { kernel, listener, logs, runs }: OwnerNeeds,
  environmentOf: (container: RunningContainer) => ProcessEnvironment,
): ScriptOwner {
  return {
    spawnOptions(key, role) {
      const container = runs.running(key);
      if (!container) throw new Error(`container ${key} is not running`);
      const environment = environmentOf(container);
      if (role !== 'main' || !container.spec.stdin) return environment;
      // With `stdin: true`, input stays open in case somebody attaches.
      const { reader, writer } = kernel.pipe();
      writer.hold?.();
      return { ...environment, stdin: reader };
    },

    sharersOf(key) {
      const container = runs.running(key);
      return container ? sharersOf(runs, container).map(({ run, spec }) => containerKey(run.uid, spec.name)) : [];
    },

    nameOf(key) {
      const container = runs.running(key);
      return `container ${container?.spec.name} of Pod ${container?.run.pod.metadata.name}`;
    },

    log(key, lines) {
      const container = runs.running(key);
      if (container) logs.append(container.run, container.spec.name, container.instance.id, lines);
    },

    exited(key, role, code, output) {
      const container = runs.running(key);
      if (!container) return;
      if (role === 'main') listener.containerExited(container, code);
      else listener.execExited(container, role, code, output);
    },
  };
}
