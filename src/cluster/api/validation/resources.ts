import { own } from '../../../base/json';
import type { core } from '../../types';
import { parseQuantity } from '../quantity';
import type { Path } from './errors';
import { qualifiedName } from './names';

const FOR_CONTAINERS = /^(cpu|memory|ephemeral-storage|hugepages-.*)$/;
const COUNTED =
  /^(pods|resourcequotas|services(\.nodeports|\.loadbalancers)?|replicationcontrollers|secrets|configmaps|persistentvolumeclaims)$/;
const REQUESTED = /^((requests|limits)\.(cpu|memory|ephemeral-storage)|requests\.(storage|hugepages-.*))$/;

export const isForQuotas = (name: string): boolean =>
  [FOR_CONTAINERS, COUNTED, REQUESTED].some((names) => names.test(name));
const isExtended = (name: string): boolean => name.includes('/') && !name.includes('kubernetes.io/');

export function validateEntry(name: string, amount: string, purpose: 'containers' | 'quota', path: Path): void {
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
