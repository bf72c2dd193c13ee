import type { WebhookConfiguration } from '../../types';
import { fill, ONLY_STORED, type Kind } from './kind';

const WEBHOOK_DEFAULTS = {
  failurePolicy: 'Fail',
  matchPolicy: 'Equivalent',
  namespaceSelector: {},
  objectSelector: {},
  timeoutSeconds: 10,
};

export const webhookConfiguration: Kind<WebhookConfiguration> = {
  group: 'admissionregistration.k8s.io',
  noEffect: ONLY_STORED,
  defaults: {
    MutatingWebhook: fill({ ...WEBHOOK_DEFAULTS, reinvocationPolicy: 'Never' }),
    ValidatingWebhook: fill(WEBHOOK_DEFAULTS),
    RuleWithOperations: fill({ scope: '*' }),
    ServiceReference: fill({ port: 443 }),
  },
  generation: 'spec',
};
