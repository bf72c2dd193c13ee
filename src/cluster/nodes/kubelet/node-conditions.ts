import { nodeCondition } from '../../pods';
import type { Node } from '../../types';
import type { World } from '../../world';
import { findMachine, SHORTAGES, type MachineState, type Shortage } from '../machine/state';
import { wrongLabels } from './node-labels';

interface Wording {
  /** Follows `Kubelet` in the condition's reason, and `Node` in its event's. */
  state: string;
  message: string;
}

export const PRESSURE_CONDITIONS: Record<Shortage, { type: string; True: Wording; False: Wording }> = {
  memory: {
    type: 'MemoryPressure',
    True: { state: 'HasInsufficientMemory', message: 'kubelet has insufficient memory available' },
    False: { state: 'HasSufficientMemory', message: 'kubelet has sufficient memory available' },
  },
  disk: {
    type: 'DiskPressure',
    True: { state: 'HasDiskPressure', message: 'kubelet has disk pressure' },
    False: { state: 'HasNoDiskPressure', message: 'kubelet has no disk pressure' },
  },
  pid: {
    type: 'PIDPressure',
    True: { state: 'HasInsufficientPID', message: 'kubelet has insufficient PID available' },
    False: { state: 'HasSufficientPID', message: 'kubelet has sufficient PID available' },
  },
};

export function pressuresOf({ pressures = [] }: MachineState): Shortage[] {
  return pressures.map(({ shortage }) => shortage);
}

export function pressureConditions(machine: MachineState): (Wording & { type: string; status: string })[] {
  return SHORTAGES.map((shortage) => {
    const condition = PRESSURE_CONDITIONS[shortage];
    const status = pressuresOf(machine).includes(shortage) ? 'True' : 'False';
    return { type: condition.type, status, ...condition[status] };
  });
}

/** Whether the Node's conditions or labels differ from what its running kubelet would post, as when someone has patched them. */
export function isMisreported(world: World, node: Node): boolean {
  const machine = findMachine(world, node.metadata.name);
  if (!machine?.running) return false;
  if (wrongLabels(machine, node).length > 0) return true;
  return [...pressureConditions(machine), { type: 'Ready', status: machine.notReady ? 'False' : 'True' }].some(
    ({ type, status }) => nodeCondition(node, type)?.status !== status,
  );
}
