import { recipeOf } from '../lesson/recipe';
import { resolvePath } from '../sh/files';
import type { Save } from './save';
import type { Session } from './session';

/** Gives a returning learner the files that the lesson has gained since their save. One that they deleted stays deleted. */
export function addNewFiles(session: Session, { startingFiles = [] }: Save): void {
  const { fs, directory } = session.scene();
  if (fs.stat(directory)?.type !== 'directory') return;
  // An exported save does not list the lesson's files, but its recipe has each file that was ever written.
  const written = recipeOf(session.cluster.world).instructions.flatMap((each) => ('path' in each ? [each.path] : []));
  const had = new Set([...written, ...startingFiles.map((name) => resolvePath(directory, name))]);
  for (const [name, text] of Object.entries(session.lesson.files)) {
    const path = resolvePath(directory, name);
    if (had.has(path) || fs.stat(path)) continue;
    session.writeFile(path, text);
    session.terminal.remark(`The lesson has a new file, \`${name}\`. It has been added to yours.`);
  }
}
