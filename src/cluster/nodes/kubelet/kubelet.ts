import type { FileSystem } from '../../../sh/types';
import type { Context } from '../../component';
import type { Network } from '../network/network';
import type { ContainerRuntime } from '../runtime/interface';
import type { PodRuns } from '../runtime/pod-runs';

/** All that a kubelet works with. Each file here picks what it needs, as its own type `Needs`. */
export interface Kubelet extends Pick<Context, 'api' | 'events' | 'journal' | 'timers' | 'world'> {
  readonly runs: PodRuns;
  readonly runtime: ContainerRuntime;
  /** For HTTP, TCP and gRPC probes and hooks. */
  readonly network: Pick<Network, 'get' | 'serverAt'>;
  /** The node's own files, for static Pods and hostPath volumes. */
  readonly filesOf: (node: string) => FileSystem;
}
