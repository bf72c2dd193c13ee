import type { Kinds } from '../../types';
import { dnsLabel } from '../validation/names';
import type { Kind } from './kind';

export const runtimeClass: Kind<Kinds['RuntimeClass']> = {
  group: 'node.k8s.io',
  validate: ({ handler }, _old, root) => root.child('handler').follows(handler, dnsLabel),
};
