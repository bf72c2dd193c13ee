import { invalid } from '../errors';
import type { Request } from '../request';
import { Path } from './errors';
import { validateMetadata } from './metadata';
import { dns1035Label, dnsLabel, dnsSubdomain, pathSegment, type NameRule } from './names';

function nameRuleOf(kind: string): NameRule {
  if (kind === 'Namespace') return dnsLabel;
  if (kind === 'Service') return dns1035Label;
  return /Role|^Event$|^PodDisruptionBudget$/.test(kind) ? pathSegment : dnsSubdomain;
}

export function validate({ object, old, resource }: Request): void {
  const root = new Path();
  validateMetadata(object.metadata, old?.metadata, nameRuleOf(object.kind), root.child('metadata'));
  if (root.causes.length > 0) throw invalid(resource, object.metadata.name ?? '', root.causes);
}
