import type { Lesson } from '../protocol/lesson';

/** The playground's clusters, by number of nodes. */
export const PRESETS = new Map([
  ['1', '1 node'],
  ['2', '2 nodes'],
  ['3', '3 nodes'],
  ['10', '10 nodes, mixed'],
  ['50', '50 nodes, mixed'],
]);

/** A lesson with steps needs its own cluster. */
export function withPreset(lesson: Lesson, preset: string | undefined): Lesson {
  if (preset === undefined || lesson.steps.length > 0) return lesson;
  if (!PRESETS.has(preset))
    throw new Error(`The address asks for ${preset} nodes. The presets have ${[...PRESETS.keys()].join(', ')}.`);
  return { ...lesson, cluster: { preset } };
}
