import type { FileSystem } from '../../sh/types';
import type { Context } from '../component';
import { containerExited } from './kubelet/container-exit';
import { execExited } from './kubelet/exec-exit';
import type { Kubelet } from './kubelet/kubelet';
import { noticeConfigChange, startKubelet, stopKubelet } from './kubelet/service';
import { noticeFileChange } from './kubelet/static-pods';
import { kubeletFiles } from './kubelet/volumes';
import { Machines } from './machine/machines';
import { knownMachine } from './machine/state';
import { Network } from './network/network';
import { InstalledPrograms } from './programs/installed';
import { Containerd } from './runtime/containerd';
import { logDirectories } from './runtime/log-files';
import { Logs } from './runtime/logs';
import { PodRuns } from './runtime/pod-runs';
import { machineUsage } from './runtime/usage';

export interface Layers {
  readonly machines: Machines;
  readonly logs: Logs;
  readonly runtime: Containerd;
  readonly network: Network;
  readonly kubelet: Kubelet;
}

/**
 * Builds the layers of every node, from the bottom up. A lower layer never imports a higher one: where it needs one,
 * it is given a function here, which it must not call while it is being constructed.
 */
export function buildLayers({ api, events, journal, kernel, timers, world }: Context): Layers {
  const runs = new PodRuns(world);
  const logs = new Logs(world);

  const machines: Machines = new Machines(world, kernel, {
    programs: () => programs.onNode(),
    files: (node) => kubeletFiles(kubelet, node),
    mounts: (node) => logDirectories(runs, logs, node),
    usage: (node) => machineUsage(runs, knownMachine(world, node)),
    fileChanged: (node, path) => {
      noticeConfigChange(kubelet, node, path);
      noticeFileChange(kubelet, node, path);
    },
  });

  const runtime: Containerd = new Containerd({
    kernel,
    timers,
    world,
    runs,
    logs,
    machines,
    programsOf: (image) => programs.inImage(image),
    listener: {
      containerExited: (container, code) => containerExited(kubelet, container, code),
      execExited: (container, role, code, output) => execExited(kubelet, container, role, code, output),
    },
  });

  const network = new Network({
    api,
    world,
    runs,
    filesOf: (container) => runtime.machineOf(container).fs,
    statsOf: (node) => machines.stats(node),
  });

  const programs = new InstalledPrograms({
    world,
    runs,
    runtime,
    network,
    recorder: runtime.scripts,
    kubeletService: {
      start: (node) => startKubelet(kubelet, node),
      stop: (node, why) => stopKubelet(kubelet, node, why),
    },
  });

  const filesOf = (node: string): FileSystem => machines.get(node).fs;
  const kubelet: Kubelet = { api, events, journal, timers, world, runs, runtime, network, filesOf };
  return { machines, logs, runtime, network, kubelet };
}
