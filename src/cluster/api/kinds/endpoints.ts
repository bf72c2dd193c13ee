import type { core, Kinds } from '../../types';
import { fill, type Kind } from './kind';

export const endpoints: Kind<Kinds['Endpoints']> = {
  group: '',
  defaults: {
    EndpointPort: fill<core.EndpointPort>({ protocol: 'TCP' }),
  },
  warnings: () => ['v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice'],
};
