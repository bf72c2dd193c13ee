import type { Node } from '../../types';
import type { MachineState } from '../machine/state';

/** The labels that a kubelet keeps true to its machine, whatever others write. */
export function platformLabels({ labels, os = 'linux', reports }: MachineState): Record<string, string> {
  return {
    'kubernetes.io/arch': labels?.['kubernetes.io/arch'] ?? reports?.nodeInfo?.architecture ?? 'amd64',
    'kubernetes.io/os': labels?.['kubernetes.io/os'] ?? os,
  };
}

/** An imported Node that came without one of these labels is left without it. */
export function wrongLabels(machine: MachineState, { metadata }: Node): [key: string, value: string][] {
  return Object.entries(platformLabels(machine)).filter(
    ([key, value]) => metadata.labels?.[key] !== value && (!machine.reports || machine.labels?.[key]),
  );
}
