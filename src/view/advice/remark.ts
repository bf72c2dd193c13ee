import { distance } from 'fastest-levenshtein';
import type { Json } from '../../base/json';
import type { Api } from '../../cluster/api/types';
import type { SpecPath } from '../../cluster/placement';
import type { core, DaemonSet, Node } from '../../cluster/types';
import type { Advice } from '../../protocol/file-analysis';
import { withValueAt } from '../file/changes';

/** A DaemonSet as somebody wrote it, and the cluster that it is meant for. */
export interface Review {
  api: Api;
  nodes: Node[];
  written: Json;
  /** With defaults, but not validated. */
  daemonSet: DaemonSet;
  spec: core.PodSpec;
}

/** Advice in terms of the object's fields, before they are turned into a line number and a text edit. */
export interface Remark extends Pick<Advice, 'severity' | 'message'> {
  path: SpecPath;
  fix?: { title: string; value: Json };
}

export const inTemplate = (...path: SpecPath): SpecPath => ['spec', 'template', 'spec', ...path];

/** Sets each path to its value, or removes it. */
export function fixing({ written }: Review, title: string, ...edits: [SpecPath, Json | undefined][]): Remark['fix'] {
  return { title, value: edits.reduce((value, [path, each]) => withValueAt(value, path, each) ?? null, written) };
}

export const MASTER = 'node-role.kubernetes.io/master';
export const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';

/** The edit distance, ignoring case. No valid name is longer than the part compared. */
export function apart(a: string, b: string): number {
  return distance(a.slice(0, 400).toLowerCase(), b.slice(0, 400).toLowerCase());
}

export function isSlip(written: string, meant: string): boolean {
  return apart(written, meant) <= Math.min(2, Math.floor(meant.length / 3));
}
