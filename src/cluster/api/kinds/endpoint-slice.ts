import type { Kinds } from '../../types';
import { fill, type Kind } from './kind';

export const endpointSlice: Kind<Kinds['EndpointSlice']> = {
  group: 'discovery.k8s.io',
  defaults: {
    'discovery.EndpointPort': fill({ name: '', protocol: 'TCP' }),
  },
  generation: 'spec',
};
