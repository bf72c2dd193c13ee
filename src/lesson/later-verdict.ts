import type { CheckData } from '../protocol/lesson';
import { firstFailureOnceTried } from './checks';
import type { Failure } from './failure';
import { type Scene, sceneOf } from './scene';

/** Judges the present moment on a copy, so that what the learner does next does not call the trial off. */
export function laterVerdict(checks: readonly CheckData[], scene: Scene): () => { value?: Failure } | undefined {
  const { trials, directory, commands } = scene;
  const world = scene.cluster.world.snapshot();
  return () => {
    const answer = trials.ask(world, [], async (copy) => {
      const kept = sceneOf(await copy(world), directory, commands);
      kept.trials.host.giveWay = () => trials.host.giveWay();
      return firstFailureOnceTried(checks, kept);
    });
    if (answer) trials.forget(world);
    return answer;
  };
}
