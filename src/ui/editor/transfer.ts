// Files between the learner's own machine and the lab.

import { LIMITS } from '../../base/limits';
import { download } from '../download';
import { useDroppedFiles } from '../files';
import { attempt, messageOf, notify } from '../notices';
import { callUp } from '../shell/shown-panes';
import { lab, useLab } from '../store';
import { chooseFile, currentFile } from './files';

/** `agent.yaml`, or else `agent-2.yaml` and so on. */
function freeName(name: string): string {
  const taken = new Set(useLab.getState().files.map((file) => file.name));
  let free = name;
  for (let number = 2; taken.has(free); number++) free = name.replace(/(\.[^.]*)?$/, `-${number}$1`);
  return free;
}

async function addFile(file: File): Promise<void> {
  if (file.size > LIMITS.fileBytes) throw new Error('a file may hold 1 MiB at most.');
  const bytes = await file.arrayBuffer();
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error('it is not UTF-8 text. Save it as UTF-8 and try again.');
  }
  // A name that starts with a dot would get no tab.
  const name = freeName(file.name.replace(/^\.+/, ''));
  await lab.writeFile(name, text);
  chooseFile(name);
  callUp('editor');
  if (name !== file.name) notify({ message: `${file.name} was added as ${name}, so that it replaces nothing.` });
}

export function addFiles(files: File[]): void {
  async function addInTurn(): Promise<void> {
    for (const file of files)
      await addFile(file).catch((error: unknown) =>
        notify({ message: `${file.name} was not added: ${messageOf(error)}` }),
      );
  }
  attempt(addInTurn());
}

export function downloadFile(): void {
  const file = currentFile();
  if (file) download(file.name.split('/').at(-1)!, file.text, 'application/octet-stream');
}

let takeDrop: ((files: File[]) => void) | undefined;

/** Sends dropped files to `take` in place of the editor, until the function that it gives is called. */
export function takeDroppedFiles(take: (files: File[]) => void): () => void {
  takeDrop = take;
  return () => (takeDrop = undefined);
}

/** Gives whether files are being held over the page, which would go to the editor. */
export function useFileDrop(): boolean {
  return useDroppedFiles((files) => (takeDrop ?? addFiles)(files)) && !takeDrop;
}
