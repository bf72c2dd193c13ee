import type { World } from '../../world';
import type { Network } from '../network/network';
import type { Containerd } from '../runtime/containerd';
import type { PodRuns } from '../runtime/pod-runs';
import type { Recorder } from '../scripts/types';

/** All that the programs on nodes and in containers work with. Each takes the part that it needs. */
export interface ProgramNeeds {
  readonly world: World;
  readonly runs: PodRuns;
  readonly network: Network;
  readonly recorder: Recorder;
  readonly runtime: Pick<Containerd, 'exceedMemory' | 'listImages' | 'readLogs' | 'version'>;
  readonly kubeletService: {
    start(node: string): void;
    stop(node: string, why: string): void;
  };
}
