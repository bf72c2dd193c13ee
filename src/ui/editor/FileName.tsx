import { type ReactNode, useId, useState } from 'react';
import { Button } from '../controls/Button';
import { messageOf } from '../notices';
import { lab, useLab } from '../store';
import { renameCommand } from '../../base/file-commands';
import { chooseFile } from './files';

async function nameFile(name: string, renaming: string | undefined): Promise<void> {
  if (name === '') throw new Error('Give the file a name, such as agent.yaml.');
  if (name.includes('/')) throw new Error('A name cannot hold a slash. Use mkdir and cd in the terminal for folders.');
  if (name.startsWith('.')) throw new Error('A name that starts with a dot would be hidden.');
  if (useLab.getState().files.some((file) => file.name === name)) throw new Error(`${name} already exists.`);
  if (renaming === undefined) await lab.writeFile(name, '');
  else await lab.run(renameCommand(renaming, name));
  chooseFile(name);
}

/** Asks for the name of a new file, or of the one that it is `renaming`. */
export function FileName({ renaming, onClose }: { renaming?: string; onClose(): void }): ReactNode {
  const [name, setName] = useState(renaming ?? '');
  const [problem, setProblem] = useState('');
  const problemId = useId();
  // Not a form, which a frame without `allow-forms` would refuse to submit.
  const confirm = (): void =>
    void nameFile(name.trim(), renaming).then(onClose, (error) => setProblem(messageOf(error)));

  return (
    <div className="new-file" onKeyDown={({ key }) => key === 'Escape' && onClose()}>
      <input
        autoFocus
        aria-label="File name"
        aria-invalid={problem !== ''}
        aria-describedby={problemId}
        placeholder="agent.yaml"
        spellCheck={false}
        autoCapitalize="off"
        value={name}
        onChange={(event) => setName(event.target.value)}
        onKeyDown={({ key }) => key === 'Enter' && confirm()}
      />
      <Button className="tinted small" label={renaming === undefined ? 'Create' : 'Rename'} onClick={confirm} />
      <Button className="quiet small" label="Cancel" onClick={onClose} />
      <p id={problemId} role="alert">
        {problem}
      </p>
    </div>
  );
}
