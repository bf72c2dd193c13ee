import { own } from '../../../base/json';
import type { core, Kinds } from '../../types';
import { parseQuantity } from '../quantity';
import type { Path } from '../validation/errors';
import type { Kind } from './kind';

type Bound = 'min' | 'max' | 'default' | 'defaultRequest';

/** Pairs of bounds of which `low` may not exceed `high`, with the field and the value that the error names. */
const ORDERED: [low: Bound, high: Bound, field: Bound, shown: Bound, lowName: string, highName: string][] = [
  ['min', 'max', 'min', 'min', 'min', 'max'],
  ['min', 'defaultRequest', 'defaultRequest', 'defaultRequest', 'min', 'default request'],
  ['defaultRequest', 'max', 'defaultRequest', 'defaultRequest', 'default request', 'max'],
  ['defaultRequest', 'default', 'defaultRequest', 'defaultRequest', 'default request', 'default limit'],
  ['min', 'default', 'default', 'min', 'min', 'default'],
  ['default', 'max', 'default', 'max', 'default', 'max'],
];

function validateLimitRange({ spec }: Kinds['LimitRange'], _old: unknown, root: Path): void {
  const types = new Set<string>();
  root.child('spec.limits').each(spec.limits, (item, path) => {
    if (!/^(Pod|Container|PersistentVolumeClaim)$|\//.test(item.type))
      path.child('type').invalid(item.type, 'must be a standard limit type or fully qualified');
    path.child('type').unique(item.type, types);
    for (const field of ['default', 'defaultRequest'] as const)
      if (item.type === 'Pod' && item[field]) path.child(field).forbidden("may not be specified when `type` is 'Pod'");
    for (const name of Object.keys({ ...item.max, ...item.default, ...item.defaultRequest }))
      for (const [low, high, field, shown, lowName, highName] of ORDERED) {
        const [a, b] = [own(item[low], name), own(item[high], name)];
        if (a && b && parseQuantity(a) > parseQuantity(b))
          path
            .child(field)
            .at(name)
            .invalid(own(item[shown], name), `${lowName} value ${a} is greater than ${highName} value ${b}`);
      }
  });
}

function defaultLimit(limit: core.LimitRangeItem): void {
  if (limit.type !== 'Container') return;
  if (limit.max) limit.default = { ...limit.max, ...limit.default };
  if (limit.min ?? limit.default) limit.defaultRequest = { ...limit.min, ...limit.default, ...limit.defaultRequest };
}

export const limitRange: Kind<Kinds['LimitRange']> = {
  group: '',
  defaults: {
    LimitRangeItem: defaultLimit,
  },
  validate: validateLimitRange,
};
