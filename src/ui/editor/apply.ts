import { runCommand } from '../store';
import { applyCommand } from '../../base/file-commands';
import { currentFile } from './files';

export function applyFile(): void {
  const file = currentFile();
  if (file) runCommand(applyCommand(file.name));
}
