import type { Json } from '../../../base/json';
import { validateCustom } from '../custom-resources';
import { invalid } from '../errors';
import { descriptorOf } from '../kinds';
import type { Request } from '../request';
import { Path } from './errors';
import { validateMetadata } from './metadata';
import { dnsSubdomain } from './names';
import { warningsFor } from './warnings';

/** Refuses an invalid object with all its faults, and warns about what is valid but unwise. */
export function validate({ object, old, resource, warnings }: Request): void {
  const descriptor = descriptorOf(resource.kind);
  const root = new Path();
  validateMetadata(object.metadata, old?.metadata, descriptor.nameRule ?? dnsSubdomain, root.child('metadata'));
  descriptor.validate?.(object, old, root);
  validateCustom(resource.custom?.schema?.openAPIV3Schema, object as unknown as Json, root);
  if (root.causes.length > 0) throw invalid(resource, object.metadata.name ?? '', root.causes);
  warnings?.push(...warningsFor(object, old));
}
