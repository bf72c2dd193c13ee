import { syncAllPods } from '../fleet';
import { allHosts, apiServerRuns, CONTROL_PLANE, setControlPlaneRuns } from '../machine/state';
import { postNodeStatus, register } from './registration';
import { tell, type Kubelet } from './context';
import { parseImage } from '../images/reference';
import { runningIn, type Running } from '../runtime/pod-runs';

const componentOf = ({ run, instance }: Running): string | undefined =>
  run.manifest && CONTROL_PLANE.find((name) => name === parseImage(instance.image).repository);

/** A control-plane component works for as long as some static Pod runs its image. Call when one starts or ends. */
export function noteComponent(kubelet: Kubelet, container: Running): void {
  const { api, runs, timers, world } = kubelet;
  const component = componentOf(container);
  if (!component) return;
  const wasServing = apiServerRuns(world);
  const running = runs
    .all()
    .some((run) => run.manifest && runningIn(run).some((each) => componentOf(each) === component));
  if (!setControlPlaneRuns(world, component, running)) return;
  tell(
    kubelet,
    container.run,
    running ? `brought ${component} back` : `no longer runs ${component}, so its work stops`,
  );
  timers.enqueue('control-plane', component, 0);
  if (wasServing || !apiServerRuns(world)) return;
  for (const host of allHosts(world).filter(({ running }) => running)) {
    if (host.joined || api.get('Node', undefined, host.name)) postNodeStatus(kubelet, host.name);
    else register(kubelet, host);
    syncAllPods(kubelet, host.name);
  }
}
