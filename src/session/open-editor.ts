// A save cannot hold a running command. One that waits for the editor, such as `kubectl edit`, is run again instead.

import { equal } from '../base/json';
import { KINDS } from '../cluster/api/kinds';
import { objectTable } from '../cluster/api/object-tables';
import { rowsOf, type WorldSnapshot } from '../cluster/world';
import type { Save } from './save';
import type { Session } from './session';

const objectsOf = ({ tables }: WorldSnapshot): unknown =>
  Object.keys(KINDS).map((kind) => rowsOf(tables, objectTable(kind)!));

/** Runs the save's last command from the moment before it, and gives whether that led to the saved cluster and editor. */
async function runAgain(session: Session, { moment, undo, editing }: Save): Promise<boolean> {
  const entry = undo?.past.at(-1);
  if (!undo || !entry) return false;
  await session.restore(entry.moment);
  session.undoStack.restore({ past: undo.past.slice(0, -1), future: [] });
  void session.run(entry.label);
  await session.advance(moment.world.now);
  const objects = objectsOf(session.cluster.world.snapshot());
  if (session.editor.editing !== editing || !equal(objects, objectsOf(moment.world))) return false;
  for (const [path, text] of entry.typed) session.writeFile(path, text);
  return true;
}

/** For a session that has just been opened from this save. */
export async function reopenEditor(session: Session, save: Save): Promise<void> {
  if (save.editing === undefined) return;
  if (!(await runAgain(session, save).catch(() => false))) {
    await session.restore(save.moment);
    if (save.undo) session.undoStack.restore(save.undo);
    session.terminal.remark(
      `The command that was waiting for the editor could not go on. What you typed is in \`${save.editing}\`.`,
    );
  }
  session.course.restore(save.moment);
}
