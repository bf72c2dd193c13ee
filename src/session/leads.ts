// A drill's hints, which follow the cluster.

import { findMachine } from '../cluster/nodes/machine/state';
import { firstFailure } from '../lesson/checks';
import type { Scene } from '../lesson/scene';
import type { Block, Lead, Task } from '../protocol/lesson';
import type { StepProgress } from '../protocol/progress';

function holds({ when, missing }: Lead, scene: Scene): boolean {
  if (firstFailure(when, scene)) return false;
  const { world, nodes } = scene.cluster;
  return (
    !missing ||
    (findMachine(world, missing.node) !== undefined && !nodes.nodeMachine(missing.node).fs.stat(missing.path))
  );
}

/** The lead that was asked about, for as long as it holds. Then the first that does. */
function leadOf(leads: Lead[], { lead }: StepProgress, scene: Scene): number | undefined {
  const asked = leads[lead ?? -1];
  if (asked && holds(asked, scene)) return lead;
  const index = leads.findIndex((each) => holds(each, scene));
  return index < 0 ? undefined : index;
}

/** What was asked about one lead is not given away about the next: the learner asks again. */
function countShown({ hintsShown = 0, lead: asked }: StepProgress, lead: number | undefined): number {
  return asked === undefined || asked === lead ? hintsShown : Math.min(hintsShown, 1);
}

export function hintsOnShow({ hints, leads }: Task, progress: StepProgress, scene: Scene): Block[][] | undefined {
  if (!leads || !progress.hintsShown || progress.taskPassed) return undefined;
  const lead = leadOf(leads, progress, scene);
  const all = [...hints.slice(0, 1), ...(leads[lead ?? -1]?.hints ?? hints.slice(1))];
  return all.slice(0, countShown(progress, lead));
}

export function withNextHint({ hints, leads = [] }: Task, progress: StepProgress, scene: Scene): StepProgress {
  const lead = leadOf(leads, progress, scene);
  return { hintsShown: Math.min(countShown(progress, lead) + 1, hints.length), lead };
}
