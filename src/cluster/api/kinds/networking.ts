import type { Kinds } from '../../types';
import { fill, type Kind } from './kind';

// These kinds have no effect in the lab, so they are checked only for what they cannot do without.
const SHARED = { group: 'networking.k8s.io', generation: 'spec' } as const;
const NO_INGRESS = 'Ingresses and their classes are stored, but have no effect: the lab runs no ingress controller.';

export const ingress: Kind<Kinds['Ingress']> = {
  ...SHARED,
  noEffect: NO_INGRESS,
  validate({ spec }, _old, root) {
    if (!spec?.rules && !spec?.defaultBackend)
      root.child('spec').invalid(null, 'either `defaultBackend` or `rules` must be specified');
  },
};

export const ingressClass: Kind<Kinds['IngressClass']> = {
  ...SHARED,
  noEffect: NO_INGRESS,
};

export const networkPolicy: Kind<Kinds['NetworkPolicy']> = {
  ...SHARED,
  noEffect: 'NetworkPolicies are stored, but have no effect: the lab filters no traffic.',
  defaults: {
    NetworkPolicySpec: (spec: { policyTypes?: string[]; egress?: unknown[] }) => {
      spec.policyTypes ??= spec.egress ? ['Ingress', 'Egress'] : ['Ingress'];
    },
    NetworkPolicyPort: fill({ protocol: 'TCP' }),
  },
};
