import type { Kinds } from '../../types';
import { validateTemplate } from '../validation/pod-spec';
import type { Kind } from './kind';

export const podTemplate: Kind<Kinds['PodTemplate']> = {
  group: '',
  generation: 'spec',
  validate: ({ template = {} }, _old, root) => validateTemplate(template, root.child('template')),
  podTemplate: ({ template = {} }) => ({ template, prefix: 'template.' }),
};
