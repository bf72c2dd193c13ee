import type { Kernel } from '../sh/kernel';
import type { Api, WatchEvent } from './api/types';
import type { EventRecorder } from './events';
import type { Journal } from './journal';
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

/** Watches, compares and acts. It is constructed anew for every restored world. */
export interface Component {
  /** Only queues work. */
  observe?(event: WatchEvent): void;
  /** What to do when a timer of each kind is due. */
  readonly handlers: Readonly<Record<string, (key: string) => void>>;
}
