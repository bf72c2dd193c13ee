import type { WatchEvent } from '../cluster/api/types';
import { Cluster } from '../cluster/cluster';
import { isKind } from '../cluster/types';
import type { WorldSnapshot } from '../cluster/world';
import { Prometheus } from '../monitoring/prometheus';
import { recordMetrics } from '../monitoring/samples';
import { recordLifetimes } from '../view/timeline';
import type { WorkstationHost } from '../workstation/machine';
import { Workstation } from '../workstation/workstation';

/** Everything that runs on one world. Undo, Prepare and the like start another engine in its place. */
export class Engine {
  readonly workstation: Workstation;
  readonly prometheus: Prometheus;
  private apiWrites = 0;
  private eventWrites = 0;

  private constructor(
    readonly cluster: Cluster,
    host: WorkstationHost,
  ) {
    recordLifetimes(cluster);
    recordMetrics(cluster);
    this.prometheus = new Prometheus(cluster.world);
    const count = ({ object }: WatchEvent): void => {
      this.apiWrites += 1;
      if (isKind(object, 'Event')) this.eventWrites += 1;
    };
    cluster.api.watch(count, { custom: true });
    this.workstation = new Workstation(cluster, host);
  }

  static async start(world: WorldSnapshot, host: WorkstationHost): Promise<Engine> {
    return new Engine(await Cluster.restore(world), host);
  }

  /** Grows whenever anything that the diagram shows may have changed. */
  get version(): number {
    return this.apiWrites + this.cluster.journal.written;
  }

  /** The same without Events, which only tell of what has happened. */
  get objectsVersion(): number {
    return this.version - this.eventWrites;
  }
}
