import { cpSync, existsSync, readdirSync, statSync } from 'node:fs';
import { CommandError } from './errors';
import { isLitter } from './files';
import { lessonIdOf } from './lessons';
import { inPackage } from './package';

export function createLesson(folder: string): void {
  const id = lessonIdOf(folder);
  if (existsSync(folder)) {
    if (!statSync(folder).isDirectory()) throw new CommandError(`${folder} is a file, and a lesson needs a folder.`);
    if (!readdirSync(folder).every(isLitter))
      throw new CommandError(`${folder} is not empty. Choose a new or empty folder.`);
  }
  cpSync(inPackage('templates/lesson'), folder, { recursive: true });
  const word = /^[\w./-]+$/.test(folder) ? folder : `"${folder}"`;
  console.log(`Made the lesson ${id} in ${folder}. Next:

  npx daemonset-lab serve ${word}   # see it as you write
  npx daemonset-lab check ${word}   # play its solutions and wrong answers`);
}
