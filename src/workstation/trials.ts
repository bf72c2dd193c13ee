// Questions that are answered by trying: copy the world, do the thing, let time pass, and look.

import type { WorldSnapshot } from '../cluster/world';
import { type GiveWay, Headless } from './headless';

/** `copy` may be called more than once, as to compare an action with doing nothing. */
export type Trial<T> = (copy: (world: WorldSnapshot) => Promise<Headless>) => Promise<T>;

/** What runs trials beside other work. */
export interface TrialHost {
  giveWay: GiveWay;
  /** A trial has its answer, so it is worth asking again. */
  answered(): void;
}

interface Asked {
  inputs: unknown[];
  outcome?: { value: unknown } | { error: unknown };
  ended: Promise<void>;
}

/** Runs trials in the background, and keeps each one's answer for as long as its inputs stay the same. */
export class Trials {
  host: TrialHost = { giveWay: () => {}, answered: () => {} };
  private readonly asked = new Map<unknown, Asked>();

  get running(): boolean {
    return [...this.asked.values()].some(({ outcome }) => !outcome);
  }

  /**
   * The answer on a topic, or undefined while it is being worked out. Other inputs call off the topic's earlier trial.
   * The trial starts at once, so a snapshot that it takes first is of the present. If it threw, so does this.
   */
  ask<T>(topic: unknown, inputs: unknown[], trial: Trial<T>): { value: T } | undefined {
    const known = this.asked.get(topic);
    const isSame = known?.inputs.length === inputs.length && known.inputs.every((input, at) => input === inputs[at]);
    if (!isSame) return this.start(topic, inputs, trial);
    if (known.outcome && 'error' in known.outcome) throw known.outcome.error;
    return known.outcome as { value: T } | undefined;
  }

  /** Calls off the trial on one topic, or with none on every topic. */
  forget(topic?: unknown): void {
    if (topic === undefined) this.asked.clear();
    else this.asked.delete(topic);
  }

  /** For a caller that can wait: asks until `look` starts no new trial, and gives what it then gives. */
  async settled<T>(look: () => T): Promise<T> {
    for (;;) {
      const seen = look();
      if (!this.running) return seen;
      await Promise.all([...this.asked.values()].map(({ ended }) => ended));
    }
  }

  private start<T>(topic: unknown, inputs: unknown[], trial: Trial<T>): undefined {
    const asked: Asked = { inputs, ended: Promise.resolve() };
    const isWanted = (): boolean => this.asked.get(topic) === asked;
    const giveWay = async (): Promise<void> => {
      await this.host.giveWay();
      if (!isWanted()) throw new Error('The trial was called off.');
    };
    const end = (outcome: Asked['outcome']): void => {
      asked.outcome = outcome;
      if (isWanted()) this.host.answered();
    };
    this.asked.set(topic, asked);
    asked.ended = trial((world) => giveWay().then(() => Headless.restore(world, undefined, giveWay))).then(
      (value) => end({ value }),
      (error: unknown) => end({ error }),
    );
    return undefined;
  }
}
