import { isSeededId } from '../../classwork/seeded-id';

/** The lessons that come with the command. Only their paths are bundled. */
const BUILT_IN = Object.keys(import.meta.glob('/content/*/lesson.yaml'));

export const isBuiltIn = (lesson: string): boolean =>
  BUILT_IN.includes(`/content/${lesson}/lesson.yaml`) || isSeededId(lesson);

/** The command that packs a lesson. One that is not built in is read from the folder where the command runs. */
export function scormCommand(lesson: string, steps: string | undefined): string {
  const folder = isBuiltIn(lesson) ? '' : ' .';
  return `npx daemonset-lab build${folder} --scorm --lesson ${lesson}${steps ? ` --steps ${steps}` : ''} --out ${lesson}.zip`;
}
