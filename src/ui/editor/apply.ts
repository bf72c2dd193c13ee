import { runCommand } from '../store';
import { applyCommand } from './file-commands';
import { currentFile } from './files';

export function applyFile(): void {
  const file = currentFile();
  if (file) runCommand(applyCommand(file.name));
}
