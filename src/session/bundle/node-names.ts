// kind names a cluster's nodes itself, by role and number. In the lab, a node may have any name.

import { CLUSTER_NAME } from '../../cluster/constants';
import type { NodeSpec } from '../../cluster/nodes/machine/state';

/** From a name in the lab to another on kind. */
export type Renamed = ReadonlyMap<string, string>;

/** A node keeps its name if kind gives that name. The others take what is left, in order. */
export function renamedOnKind(nodes: NodeSpec[]): Renamed {
  return new Map(
    ['control-plane', 'worker'].flatMap((role) => {
      const names = nodes.filter((node) => (node.role ?? 'worker') === role).map(({ name }) => name);
      const given = names.map((_, index) => `${CLUSTER_NAME}-${role}${index === 0 ? '' : index + 1}`);
      const free = given.filter((name) => !names.includes(name));
      return names.filter((name) => !given.includes(name)).map((name, index) => [name, free[index]!] as const);
    }),
  );
}

const LONGEST_CONTEXT = 200;
const AFTER_FIELD = /(nodeName|hostname)[\\"':= ]+$/;
const AFTER_COMMAND = /\b(no|nodes?|(un)?cordon|drain|docker)(\/|( [^\n;|&]*)? ["']?)$/;

/** A name such as `gpu` may also be that of a label, a taint or a namespace. */
function isNode(name: string, before: string, after: string): boolean {
  if (name.startsWith(`${CLUSTER_NAME}-`) || AFTER_FIELD.test(before)) return true;
  return AFTER_COMMAND.test(before) && !/ (-[nlL]|--namespace|--selector) $/.test(before) && !/[=:/]/.test(after);
}

/** A command or a manifest, with its nodes as kind calls them. */
export function withKindNames(text: string, renamed: Renamed): string {
  // What was done to a node that has since been removed must not be done to the one that has its name on kind.
  const removed = [...renamed.values()].map((name) => [name, `${name}-removed`] as const);
  const names = new Map([...removed, ...renamed]);
  return text.replace(/[\w.-]+/g, (word, at: number) => {
    const name = names.get(word);
    if (name === undefined) return word;
    const before = text.slice(Math.max(0, at - LONGEST_CONTEXT), at);
    return isNode(word, before, text.charAt(at + word.length)) ? name : word;
  });
}
