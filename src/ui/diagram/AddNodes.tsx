import { useId, type KeyboardEvent, type ReactNode } from 'react';
import { Button } from '../controls/Button';
import { runCommand } from '../store';
import { addNodes, type NewNodes } from './commands';
import { Sheet } from './Sheet';

const MOST_NODES = 500;
const SIZES: [cpu: string, memory: string][] = [
  ['1', '1Gi'],
  ['2', '8Gi'],
  ['4', '16Gi'],
  ['8', '32Gi'],
  ['16', '64Gi'],
  ['64', '256Gi'],
];
const TEXT = { autoComplete: 'off', autoCapitalize: 'off', spellCheck: false };

/** Its form is never submitted, which a frame without `allow-forms` would refuse. It stays open, for the next pool. */
export function AddNodes({ onClose }: { onClose(): void }): ReactNode {
  const id = useId();

  function add(form: HTMLFormElement): void {
    if (form.reportValidity()) runCommand(addNodes(Object.fromEntries(new FormData(form)) as unknown as NewNodes));
  }

  function onKeyDown(event: KeyboardEvent<HTMLFormElement>): void {
    if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    add(event.currentTarget);
  }

  return (
    <Sheet label="Add a pool" heading="Add a pool of nodes" onClose={onClose}>
      <form className="add-nodes" onKeyDown={onKeyDown} onSubmit={(event) => event.preventDefault()}>
        <label htmlFor={`${id}count`}>Nodes</label>
        <input id={`${id}count`} name="count" type="number" min={1} max={MOST_NODES} defaultValue={3} required />
        <label htmlFor={`${id}size`}>Size</label>
        <select id={`${id}size`} name="size" defaultValue="2x8Gi">
          {SIZES.map(([cpu, memory]) => (
            <option key={cpu} value={`${cpu}x${memory}`}>
              {cpu} CPU, {memory} memory
            </option>
          ))}
        </select>
        <label htmlFor={`${id}pool`}>Pool</label>
        <input id={`${id}pool`} name="pool" placeholder="name" {...TEXT} />
        <label htmlFor={`${id}labels`}>Labels</label>
        <input id={`${id}labels`} name="labels" placeholder="key=value" {...TEXT} />
        <label htmlFor={`${id}taints`}>Taints</label>
        <input id={`${id}taints`} name="taints" placeholder="key=value:NoSchedule" {...TEXT} />
        <Button className="small primary" label="Add nodes" onClick={({ currentTarget }) => add(currentTarget.form!)} />
      </form>
    </Sheet>
  );
}
