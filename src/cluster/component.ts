import type { Kernel } from '../sh/kernel';
import type { Api, WatchEvent } from './api/types';
import type { EventRecorder } from './events';
import type { Journal } from './journal';
import type { TableDefinition } from './table-definition';
import type { Timers } from './timers';
import type { World } from './world';

/** What controllers, the scheduler and kubelets work with. */
export interface Context {
  readonly world: World;
  readonly timers: Timers;
  readonly kernel: Kernel;
  readonly api: Api;
  readonly events: EventRecorder;
  readonly journal: Journal;
}

/** One kind of timer. */
export interface TimerHandler {
  /** What to do when it is due. */
  run(key: string): void;
  /**
   * Whether a pending timer is work under way, which checks, previews and "Skip wait" wait for. Expiry, periodic
   * checks and back-offs that may never end are not. A function must answer from the world alone, and change nothing.
   */
  readonly underWay: boolean | ((key: string) => boolean);
}

/** Watches, compares and acts. It is constructed anew for every restored world. */
export interface Component {
  /** Only queues work. */
  observe?(event: WatchEvent): void;
  /** For a part of the control plane: the tables that the real one holds in memory, and so loses when it restarts. */
  readonly memory?: readonly TableDefinition[];
  /** By the kind of timer. */
  readonly handlers: Readonly<Record<string, TimerHandler>>;
}
