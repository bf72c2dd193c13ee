import { own } from '../../../base/json';
import type { core, Kinds } from '../../types';
import { parseQuantity } from '../quantity';
import type { Path } from './errors';
import { validateImmutable } from './metadata';
import { qualifiedName } from './names';

const FOR_CONTAINERS = /^(cpu|memory|ephemeral-storage|hugepages-.*)$/;
const COUNTED =
  /^(pods|resourcequotas|services(\.nodeports|\.loadbalancers)?|replicationcontrollers|secrets|configmaps|persistentvolumeclaims)$/;
const REQUESTED = /^((requests|limits)\.(cpu|memory|ephemeral-storage)|requests\.(storage|hugepages-.*))$/;
const SCOPES = /^((Not)?(Terminating|BestEffort)|PriorityClass|CrossNamespacePodAffinity|VolumeAttributesClass)$/;

const isForQuotas = (name: string): boolean => [FOR_CONTAINERS, COUNTED, REQUESTED].some((names) => names.test(name));
const isExtended = (name: string): boolean => name.includes('/') && !name.includes('kubernetes.io/');

function validateEntry(name: string, amount: string, purpose: 'containers' | 'quota', path: Path): void {
  path.follows(name, qualifiedName);
  if (!name.includes('/')) {
    if (qualifiedName(name).length === 0 && !isForQuotas(name) && name !== 'storage')
      path.invalid(name, 'must be a standard resource type or fully qualified');
    if (!(purpose === 'quota' ? isForQuotas(name) : FOR_CONTAINERS.test(name)))
      path.invalid(name, `must be a standard resource for ${purpose}`);
  }
  const value = parseQuantity(amount);
  if (value < 0) path.invalid(amount, 'must be greater than or equal to 0');
  const pageSize = /^hugepages-(\d+[KMG]i)$/.exec(name)?.[1];
  if (pageSize && purpose === 'containers' && value % parseQuantity(pageSize) !== 0)
    path.invalid(amount, `${amount} is not positive integer multiple of ${name}`);
  if ((COUNTED.test(name) || isExtended(name)) && !Number.isInteger(value)) path.invalid(amount, 'must be an integer');
}

export function validateResources({ limits = {}, requests = {} }: core.ResourceRequirements, path: Path): void {
  for (const [name, amount] of Object.entries(limits))
    validateEntry(name, amount, 'containers', path.child('limits').at(name));
  for (const [name, amount] of Object.entries(requests)) {
    const at = path.child('requests');
    validateEntry(name, amount, 'containers', at.at(name));
    const limit = own(limits, name);
    const exact = isExtended(name) || name.startsWith('hugepages-');
    if (limit === undefined) {
      if (exact) path.child('limits').required('Limit must be set for non overcommitable resources');
    } else if (exact && parseQuantity(amount) !== parseQuantity(limit))
      at.invalid(amount, `must be equal to ${name} limit of ${limit}`);
    else if (parseQuantity(amount) > parseQuantity(limit))
      at.invalid(amount, `must be less than or equal to ${name} limit of ${limit}`);
  }
  const names = Object.keys({ ...limits, ...requests });
  if (names.some((name) => name.startsWith('hugepages-')) && !names.includes('cpu') && !names.includes('memory'))
    path.forbidden('HugePages require cpu or memory');
}

export function validateQuota(
  { spec }: Kinds['ResourceQuota'],
  old: Kinds['ResourceQuota'] | undefined,
  root: Path,
): void {
  const { hard = {}, scopes = [] } = spec;
  for (const [name, amount] of Object.entries(hard))
    validateEntry(name, amount, 'quota', root.child('spec.hard').at(name));
  const path = root.child('spec.scopes');
  for (const scope of scopes) {
    const tracked = scope === 'BestEffort' ? /^pods$/ : /^(pods|((requests|limits)\.)?(cpu|memory))$/;
    if (!SCOPES.test(scope)) path.invalid(scopes, 'unsupported scope');
    else if (Object.keys(hard).some((name) => isForQuotas(name) && !tracked.test(name)))
      path.invalid(scopes, 'unsupported scope applied to resource');
    if (scopes.includes(`Not${scope}`)) path.invalid(scopes, 'conflicting scopes');
  }
  if (old) validateImmutable(spec.scopes, old.spec.scopes, path);
}

type Bound = 'min' | 'max' | 'default' | 'defaultRequest';

/** Pairs that must be in order, and the field and value that take the blame. */
const ORDERED: [low: Bound, high: Bound, field: Bound, shown: Bound, lowName: string, highName: string][] = [
  ['min', 'max', 'min', 'min', 'min', 'max'],
  ['min', 'defaultRequest', 'defaultRequest', 'defaultRequest', 'min', 'default request'],
  ['defaultRequest', 'max', 'defaultRequest', 'defaultRequest', 'default request', 'max'],
  ['defaultRequest', 'default', 'defaultRequest', 'defaultRequest', 'default request', 'default limit'],
  ['min', 'default', 'default', 'min', 'min', 'default'],
  ['default', 'max', 'default', 'max', 'default', 'max'],
];

export function validateLimitRange({ spec }: Kinds['LimitRange'], _old: unknown, root: Path): void {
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
