import type { Machine } from '../../../sh/types';
import { knownMachine } from '../machine/state';
import type { World } from '../../world';
import { runningIn, targetOf, type PodRuns, type RunningContainer } from './pod-runs';

type Described = ReturnType<NonNullable<Machine['describedProcesses']>>;

const ROOT = { uid: 0, gid: 0 };
/** Far above the PIDs of the processes that the lab runs. */
const FIRST_DESCRIBED_PID = 4000;
const NODE_SERVICES = [
  '/usr/local/bin/containerd',
  '/usr/bin/kubelet --kubeconfig=/etc/kubernetes/kubelet.conf --config=/var/lib/kubelet/config.yaml',
];

/** The running containers with which it shares a PID namespace, and itself. */
export function sharersOf(runs: PodRuns, container: RunningContainer): RunningContainer[] {
  const ownerOf = (each: RunningContainer): string => (targetOf(runs, each) ?? each).spec.name;
  return runningIn(runs.latest(container.run)).filter(
    (other) => container.run.pod.spec.shareProcessNamespace || ownerOf(other) === ownerOf(container),
  );
}

/** What `ps` shows in a container beside the processes that the lab really runs. */
export function describedProcesses(world: World, runs: PodRuns, container: RunningContainer): Described {
  const { run, instance: own } = container;
  const { hostPID, shareProcessNamespace } = run.pod.spec;
  const seen = hostPID
    ? runs
        .on(run.node)
        .flatMap(runningIn)
        .filter(({ instance }) => instance.id !== own.id)
    : sharersOf(runs, container).filter(({ instance }) => instance.launch.runs === 'daemon');
  const first = !hostPID && !shareProcessNamespace && (targetOf(runs, container) ?? container).instance.id;
  const { running, switchedAt } = knownMachine(world, run.node);
  const services = hostPID ? NODE_SERVICES.slice(0, running ? 2 : 1) : shareProcessNamespace ? ['/pause'] : [];
  return [
    ...services.map((command, index) => ({
      pid: hostPID ? FIRST_DESCRIBED_PID + index : 1,
      argv: command.split(' '),
      user: hostPID ? ROOT : { uid: 65535, gid: 65535 },
      startedAt: hostPID ? switchedAt : run.admittedAt,
    })),
    ...seen.map(({ instance: { id, launch, startedAt } }, index) => ({
      pid: id === first ? 1 : FIRST_DESCRIBED_PID + 100 + index,
      argv: launch.argv,
      user: launch.user,
      startedAt,
    })),
  ].filter(({ argv }) => argv.length > 0);
}
