import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CommandError } from './errors';
import { filesIn, isLitter } from './files';
import { lessonFolders, lessonIdOf } from './lessons';
import { inPackage } from './package';

/** Copies one of the lessons in `builtIn`, so that its links to its own steps lead to the copy's. */
export function copyLesson(builtIn: string, from: string, folder: string): void {
  const lessons = new Map(lessonFolders(builtIn).map((each) => [lessonIdOf(each), each]));
  const source = lessons.get(from);
  if (!source)
    throw new CommandError(
      `There is no built-in lesson "${from}". The lessons are: ${[...lessons.keys()].join(', ')}.`,
    );
  cpSync(source, folder, { recursive: true });
  const ownLink = new RegExp(`(?<=[(<\\s]\\?lesson=)${from}(?![\\w-])`, 'g');
  for (const file of [...filesIn(source)].filter((path) => /^steps\/.*\.md$/.test(path)))
    writeFileSync(join(folder, file), readFileSync(join(source, file), 'utf8').replace(ownLink, lessonIdOf(folder)));
}

/** With `from`, the id of a built-in lesson, it copies that in the place of the sample. */
export function createLesson(folder: string, from: string | undefined): void {
  const id = lessonIdOf(folder);
  if (existsSync(folder)) {
    if (!statSync(folder).isDirectory()) throw new CommandError(`${folder} is a file, and a lesson needs a folder.`);
    if (!readdirSync(folder).every(isLitter))
      throw new CommandError(`${folder} is not empty. Choose a new or empty folder.`);
  }
  if (from === undefined) cpSync(inPackage('templates/lesson'), folder, { recursive: true });
  else copyLesson(inPackage('content'), from, folder);
  const origin = from === id ? ', which takes the place of the built-in one' : from ? `, as a copy of ${from}` : '';
  const word = /^[\w./-]+$/.test(folder) ? folder : `"${folder}"`;
  console.log(`Made the lesson ${id} in ${folder}${origin}. Next:

  npx daemonset-lab serve ${word}   # see it as you write
  npx daemonset-lab check ${word}   # play its solutions and wrong answers`);
}
