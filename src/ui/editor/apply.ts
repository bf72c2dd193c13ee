import { shellWord } from '../../base/shell-word';
import { runCommand } from '../store';
import { currentFile } from './files';

export function quoted(name: string): string {
  return shellWord(name.startsWith('-') ? `./${name}` : name);
}

export function applyFile(): void {
  const file = currentFile();
  if (file) runCommand(`kubectl apply -f ${quoted(file.name)}`);
}
