import type { SpecPath } from '../cluster/placement';
import type { Gate } from '../protocol/diagram';

/** The result of one gate, such as admission or the scheduler, without the gate's name. */
export interface Finding extends Omit<Gate, 'name' | 'path'> {
  path?: SpecPath;
  /** A few words, if this is what keeps a Pod from running. */
  reason?: string;
  deadline?: number;
}

export const NOT_REACHED: Finding = { result: 'not-reached', details: [] };

/** The path in a DaemonSet of a field of its Pod spec. */
export function templatePath(path: SpecPath = []): string {
  return ['spec.template.spec', ...path].join('.');
}

/** Turns one of the engine's lower-case reasons into a sentence. */
export function sentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}${/[.!?]$/.test(clause) ? '' : '.'}`;
}

/** Formats a name or value from the cluster as code. */
export function code(text: string): string {
  return `\`${text.replaceAll('`', "'")}\``;
}
