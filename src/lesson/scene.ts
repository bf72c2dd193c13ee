import type { Cluster } from '../cluster/cluster';
import { Prometheus } from '../monitoring/prometheus';
import { recordMetrics } from '../monitoring/samples';
import type { FileSystem } from '../sh/types';
import type { Headless } from '../workstation/headless';
import type { Read } from '../workstation/reads';
import { Trials } from '../workstation/trials';

export interface RanCommand {
  command: string;
  output: string;
  /** Older saves have none. */
  reads?: Read[];
}

/** Everything that a check can ask about. */
export interface Scene {
  cluster: Cluster;
  prometheus: Prometheus;
  fs: FileSystem;
  /** The lesson's working directory. */
  directory: string;
  commands: readonly RanCommand[];
  trials: Trials;
}

/** Call it once for a cluster, since it starts the recording of metrics. */
export function sceneOf({ cluster, workstation }: Headless, directory: string, commands: readonly RanCommand[]): Scene {
  recordMetrics(cluster);
  const prometheus = new Prometheus(cluster.world);
  return { cluster, prometheus, fs: workstation.fs, directory, commands, trials: new Trials() };
}
