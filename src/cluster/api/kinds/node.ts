import type { core, Node } from '../../types';
import { internalForm } from '../quoted-objects';
import type { Path } from '../validation/errors';
import { labelValue, qualifiedName } from '../validation/names';
import { TAINT_EFFECTS } from '../validation/scheduling';
import type { Kind } from './kind';

function validateNode({ spec }: Node, old: Node | undefined, root: Path): void {
  // The server reports faults in taints under `metadata`, since taints were once an annotation.
  root.child('metadata.taints').each(spec.taints, (taint, path, i) => {
    const { key, value = '', effect } = taint;
    path.child('key').follows(key, qualifiedName);
    if (labelValue(value).length > 0) path.child('value').invalid(value, labelValue(value).join(';'));
    if (effect) path.child('effect').oneOf(effect, TAINT_EFFECTS);
    else path.child('effect').required();
    if (spec.taints?.findIndex((other) => other.key === key && other.effect === effect) !== i)
      path.duplicate(internalForm('Taint', taint), 'taints must be unique by key and effect pair');
  });
  for (const [field, blamed] of [
    ['podCIDR', 'podCIDRs'],
    ['providerID', 'providerID'],
  ] as const)
    if (old?.spec[field] && old.spec[field] !== spec[field])
      root.child(`spec.${blamed}`).forbidden(`node updates may not change ${field} except from "" to valid`);
}

export const node: Kind<Node> = {
  group: '',
  defaults: {
    NodeStatus: (status: core.NodeStatus) => {
      if (status.capacity) status.allocatable ??= status.capacity;
    },
  },
  // A kubelet registers its Node with a status.
  initialStatus: ({ status }) => status,
  validate: validateNode,
  selectableFields: { 'spec.unschedulable': ({ spec }) => spec.unschedulable ?? false },
};
