import { Kernel } from '../sh/kernel';
import { ApiServer } from './api/server';
import type { Api } from './api/types';
import { forgetJobs } from './background-jobs';
import type { Component, Context, TimerHandler } from './component';
import { createControllerManager } from './controllers/manager';
import { EventRecorder } from './events';
import { Journal } from './journal';
import { Nodes } from './nodes/nodes';
import { createScheduler } from './scheduler/scheduler';
import { Timers, type Timer } from './timers';
import { World, type WorldSnapshot } from './world';

/** A world with its API server, controllers, scheduler and nodes, and the loop that runs them. */
export class Cluster implements Context {
  readonly world: World;
  readonly timers: Timers;
  readonly kernel: Kernel;
  readonly api: Api;
  readonly events: EventRecorder;
  readonly journal: Journal;
  readonly nodes: Nodes;
  /** What a restore could not put back, in words for the learner. Whoever shows them takes them out. */
  readonly notes: string[] = [];
  private readonly handlers = new Map<string, TimerHandler[]>();

  private constructor(snapshot: WorldSnapshot) {
    this.world = new World(snapshot, () => {
      if (this.kernel.current) this.kernel.current.family.hasEffects = true;
    });
    this.kernel = new Kernel(() => this.world.now);
    this.timers = new Timers(this.world);
    this.api = new ApiServer(this.world);
    this.journal = new Journal(this.world);
    this.events = new EventRecorder(this);
    this.nodes = new Nodes(this);
    for (const component of [this.events, createControllerManager(this), createScheduler(this), this.nodes])
      this.attach(component);
  }

  static async restore(snapshot: WorldSnapshot): Promise<Cluster> {
    const cluster = new Cluster(snapshot);
    const lost = forgetJobs(cluster.world);
    if (lost) cluster.notes.push(lost);
    await cluster.nodes.scripts.resume((note) => cluster.notes.push(note));
    return cluster;
  }

  /** For reading only: its containers' scripts are not running. */
  static inspect(snapshot: WorldSnapshot): Cluster {
    return new Cluster(snapshot);
  }

  attach(component: Component): void {
    if (component.observe) this.api.watch((event) => component.observe?.(event));
    for (const [kind, handler] of Object.entries(component.handlers))
      this.handlers.set(kind, [...(this.handlers.get(kind) ?? []), handler]);
  }

  /** Whether a pending timer stands for work under way, as its handler declares. */
  countsAsWork({ kind, key }: Timer): boolean {
    const handlers = this.handlers.get(kind) ?? [];
    return handlers.some(({ underWay }) => (typeof underWay === 'function' ? underWay(key) : underWay));
  }

  /** When something next happens, or Infinity if nothing ever will. */
  nextAt(): number {
    const { world, timers, kernel, nodes } = this;
    return Math.max(world.now, Math.min(timers.peek()?.at ?? Infinity, kernel.nextWake(), nodes.scripts.nextReplay()));
  }

  /** Does the next thing, if it is due by `deadline`: one timer, one replay, or the processes that wake together. */
  async step(deadline = Infinity): Promise<boolean> {
    const at = this.nextAt();
    if (at === Infinity || at > deadline) return false;
    this.world.now = at;
    const timer = this.timers.peek();
    if (this.nodes.scripts.nextReplay() <= at) await this.nodes.scripts.replayNext();
    else if (timer && this.kernel.nextWake() > at) {
      this.timers.cancel(timer.kind, timer.key);
      for (const handler of this.handlers.get(timer.kind) ?? []) handler.run(timer.key);
    } else await this.kernel.run();
    return true;
  }

  /** Runs for `ms`, or only until `done`. Gives whether `done` held. */
  async advance(ms: number, done: () => boolean = () => false): Promise<boolean> {
    const deadline = this.world.now + ms;
    while (!done()) {
      if (await this.step(deadline)) continue;
      if (deadline < Infinity) this.world.now = deadline;
      return false;
    }
    return true;
  }
}
