import { type ReactNode, useId, useState } from 'react';
import { Button } from '../controls/Button';
import { messageOf } from '../notices';
import { lab, useLab } from '../store';
import { chooseFile } from './files';

async function createFile(name: string): Promise<void> {
  if (name === '') throw new Error('Give the file a name, such as agent.yaml.');
  if (name.includes('/')) throw new Error('A name cannot hold a slash. Use mkdir and cd in the terminal for folders.');
  if (name.startsWith('.')) throw new Error('A name that starts with a dot would be hidden.');
  if (useLab.getState().files.some((file) => file.name === name)) throw new Error(`${name} already exists.`);
  await lab.writeFile(name, '');
  chooseFile(name);
}

export function NewFile({ onClose }: { onClose(): void }): ReactNode {
  const [name, setName] = useState('');
  const [problem, setProblem] = useState('');
  const problemId = useId();
  // Not a form, which a frame without `allow-forms` would refuse to submit.
  const create = (): void => void createFile(name.trim()).then(onClose, (error) => setProblem(messageOf(error)));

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
        onKeyDown={({ key }) => key === 'Enter' && create()}
      />
      <Button className="tinted small" label="Create" onClick={create} />
      <Button className="quiet small" label="Cancel" onClick={onClose} />
      <p id={problemId} role="alert">
        {problem}
      </p>
    </div>
  );
}
