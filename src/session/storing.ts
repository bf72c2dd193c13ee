// Reads the save or link that a session is opened with.

import { checkWorld } from '../cluster/check-world';
import type { WorldSnapshot } from '../cluster/world';
import type { Lesson } from '../protocol/lesson';
import type { Link } from './link/link';
import { decodeSave, type Save } from './save';
import { Unopenable } from './stored';

function check(what: 'saved work' | 'link', stored: string, lesson: Lesson, worlds: WorldSnapshot[]): void {
  if (stored !== lesson.id) throw new Unopenable(what, `belongs to the lesson "${stored}"`);
  try {
    worlds.forEach(checkWorld);
  } catch (error) {
    throw Unopenable.damaged(what, error);
  }
}

export async function readSave(lesson: Lesson, text: string): Promise<Save> {
  const save = await decodeSave(text);
  const worlds = [save, ...(save.undo?.past ?? [])].map(({ moment }) => moment.world);
  check('saved work', save.lesson, lesson, worlds);
  return save;
}

export async function readLink(lesson: Lesson, text: string): Promise<Link> {
  const link = await (await import('./link/link')).decodeLink(text);
  check('link', link.lesson, lesson, [link.world]);
  return link;
}
