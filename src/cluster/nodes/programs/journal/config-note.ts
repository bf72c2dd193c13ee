import { equal, isObject, type Json } from '../../../../base/json';
import type { Process } from '../../../../sh/types';
import { CONFIG_PATH, decodeConfig, installedConfig, KubeletConfigError } from '../../machine/kubelet-config';
import type { MachineState } from '../../machine/state';

function unsimulatedPart(text: string): Record<string, Json | undefined> {
  const { maxPods: _pods, staticPodPath: _path, logging, ...rest } = decodeConfig(text);
  return { ...rest, logging: isObject(logging) ? { ...logging, verbosity: 0 } : logging };
}

/** Says which edits of the kubelet's file have no effect here. */
export function noteUnsimulatedSettings(proc: Process, machine: MachineState): void {
  const file = proc.fs.stat(CONFIG_PATH);
  if (file?.type !== 'file') return;
  try {
    const [before, after] = [unsimulatedPart(installedConfig(machine)), unsimulatedPart(file.text)];
    const changed = Object.keys({ ...before, ...after }).filter((key) => !equal(before[key], after[key]));
    if (changed.length === 0) return;
    const names = changed.slice(0, 5).map((key) => `\`${key.slice(0, 60)}\``);
    proc.note(
      `Your change to ${names.join(', ')}${changed.length > 5 ? ' and more' : ''} is not simulated. The lab's kubelet reads only \`maxPods\`, \`staticPodPath\` and \`logging.verbosity\` from its file.`,
    );
  } catch (error) {
    if (!(error instanceof KubeletConfigError)) throw error;
  }
}
