import { StatusError, type Api } from '../cluster/api/types';
import { currentHash, daemonPodFor, podsByNode } from '../cluster/controllers/daemonset/daemon-pods';
import { MANAGER } from '../cluster/controllers/writes';
import { checkVolumes, whyNotQueued } from '../cluster/scheduler/explain';
import type { Filter } from '../cluster/scheduler/filter';
import { filterFor } from '../cluster/scheduler/fit';
import { reachesFar, viewFor, type Candidate } from '../cluster/scheduler/view';
import type { DaemonSet, Event, Pod } from '../cluster/types';

function lazy<T>(compute: () => T): () => T {
  let computed: { value: T } | undefined;
  return () => (computed ??= { value: compute() }).value;
}

/** A DaemonSet, with what the verdicts on all of its nodes share. It lasts for one view. */
export class Subject {
  /** Of the current template. */
  readonly hash: string;
  readonly pods: Map<string, Pod[]>;

  constructor(
    readonly api: Api,
    readonly daemonSet: DaemonSet,
  ) {
    this.hash = currentHash(api, daemonSet);
    this.pods = podsByNode(api, daemonSet);
  }

  /** What the API server would make of the controller's next Pod. Admission does not look at the node. */
  readonly admission = lazy((): Pod | StatusError => {
    try {
      return this.api.create<Pod>(daemonPodFor(this.daemonSet, 'any-node', this.hash), { ...MANAGER, dryRun: true })
        .object;
    } catch (error) {
      if (error instanceof StatusError) return error;
      throw error;
    }
  });

  private readonly farReaching = lazy(() => this.api.list('Pod').filter(reachesFar));

  private readonly warnings = lazy(() => {
    const events = this.api.list('Event', { namespace: this.daemonSet.metadata.namespace });
    const inOrder = events
      .filter(({ type, involvedObject }) => type === 'Warning' && involvedObject.kind === 'Pod')
      .sort((a, b) => Number(a.metadata.resourceVersion) - Number(b.metadata.resourceVersion));
    return new Map(
      inOrder.filter(({ reason }) => reason !== 'FailedScheduling').map((event) => [event.involvedObject.uid, event]),
    );
  });

  /** The kubelet's latest complaint about a Pod. */
  warningAbout(pod: Pod): Event | undefined {
    return this.warnings().get(pod.metadata.uid);
  }

  /** The scheduler's objection to `pod` on each node. */
  schedulerFilter(pod: Candidate): Filter {
    // A Pod that names its node never meets the scheduler.
    if (pod.spec.nodeName) return () => undefined;
    const everywhere = whyNotQueued(pod) ?? checkVolumes(this.api, pod);
    return everywhere ? () => everywhere : filterFor(viewFor(this.api, pod, this.farReaching()), pod);
  }
}
