import { apiServerRuns, CONTROL_PLANE, setControlPlaneRuns } from '../../control-plane';
import { parseImage } from '../images/reference';
import { allMachines } from '../machine/state';
import { runningIn, type RunningContainer } from '../runtime/pod-runs';
import type { Kubelet } from './kubelet';
import { writeJournal } from './messages';
import { postNodeStatus, register } from './registration';
import { syncAllPods } from './sync-timers';

type Needs = Pick<Kubelet, 'api' | 'events' | 'journal' | 'runs' | 'runtime' | 'timers' | 'world'>;

const componentOf = ({ run, instance }: RunningContainer): string | undefined =>
  run.manifest && CONTROL_PLANE.find((name) => name === parseImage(instance.image).repository);

/** A control-plane component works for as long as some static Pod runs its image. Call this when any container starts or exits. */
export function syncControlPlane(kubelet: Needs, container: RunningContainer): void {
  const { api, runs, timers, world } = kubelet;
  const component = componentOf(container);
  if (!component) return;
  const wasServing = apiServerRuns(world);
  const running = runs
    .all()
    .some((run) => run.manifest && runningIn(run).some((each) => componentOf(each) === component));
  if (!setControlPlaneRuns(world, component, running)) return;
  writeJournal(
    kubelet,
    container.run,
    running ? `brought ${component} back` : `no longer runs ${component}, so its work stops`,
  );
  timers.enqueue('control-plane', component, 0);
  if (wasServing || !apiServerRuns(world)) return;
  for (const machine of allMachines(world).filter(({ running }) => running)) {
    if (machine.joined || api.get('Node', undefined, machine.name)) postNodeStatus(kubelet, machine.name);
    else register(kubelet, machine);
    syncAllPods(kubelet, machine.name);
  }
}
