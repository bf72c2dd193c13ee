// Reads the save or link that a session is opened with.

import { checkWorld } from '../cluster/check-world';
import type { WorldSnapshot } from '../cluster/world';
import type { Lesson } from '../protocol/lesson';
import type { Saved } from '../protocol/save-parts';
import { downloaded, REOPEN_LINK } from './downloaded';
import type { Link } from './link/link';
import type { PartCache } from './part-cache';
import { decodeSave, type Save } from './save';
import { decodeParts } from './save-parts';
import { Unopenable } from './stored';

function check(what: 'saved work' | 'link', stored: string, lesson: Lesson, worlds: WorldSnapshot[]): void {
  if (stored !== lesson.id) throw new Unopenable(what, `belongs to the lesson "${stored}"`);
  try {
    worlds.forEach(checkWorld);
  } catch (error) {
    throw Unopenable.damaged(what, error);
  }
}

export async function readSave(lesson: Lesson, saved: Saved, cache: PartCache): Promise<Save> {
  const isFile = typeof saved === 'string';
  const save = isFile ? await decodeSave(saved) : await decodeParts(saved, cache);
  const worlds = isFile ? [save, ...(save.undo?.past ?? [])].map(({ moment }) => moment.world) : [];
  check('saved work', save.lesson, lesson, worlds);
  return save;
}

export async function readLink(lesson: Lesson, text: string): Promise<Link> {
  const link = await (await downloaded(import('./link/link'), REOPEN_LINK)).decodeLink(text);
  check('link', link.lesson, lesson, [link.world]);
  return link;
}
