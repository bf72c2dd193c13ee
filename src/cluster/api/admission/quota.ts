import { byText, own, put } from '../../../base/json';
import { isKind, type core, type Kinds, type KubeObject, type Pod } from '../../types';
import { addResources, allContainers, podQuantities, qosClass, type ResourceList } from '../pod-resources';
import { parseQuantity } from '../quantity';
import { refuse, type Request } from '../request';
import { qualifiedPlural } from '../errors';
import { resourceOfKind, RESOURCES } from '../resources';
import { matchesRequirement } from '../selectors';
import type { ApiReader, Resource } from '../types';

type Quota = Kinds['ResourceQuota'];

const COMPUTE = /^(cpu|memory|ephemeral-storage|hugepages-.*)$/;
/** Kinds that a quota may also count by their plural alone. */
const SHORT_COUNTS =
  /^(configmaps|persistentvolumeclaims|pods|replicationcontrollers|resourcequotas|secrets|services)$/;

/** The kind whose objects use up a quota's resource. */
function consumerOf(name: string): string | undefined {
  if (name.startsWith('count/') || SHORT_COUNTS.test(name))
    return RESOURCES.find((resource) => qualifiedPlural(resource) === name.replace('count/', ''))?.kind;
  if (name.startsWith('services.')) return 'Service';
  if (name.endsWith('requests.storage') || name.endsWith('/persistentvolumeclaims')) return 'PersistentVolumeClaim';
  return COMPUTE.test(name) || /^(requests|limits)\./.test(name) ? 'Pod' : undefined;
}

function podUsage({ spec, status }: Pod): ResourceList {
  if (status.phase === 'Succeeded' || status.phase === 'Failed') return { pods: '0' };
  const usage: ResourceList = {};
  for (const [name, amount] of Object.entries(podQuantities(spec, 'requests'))) {
    usage[`requests.${name}`] = amount;
    if (COMPUTE.test(name)) usage[name] = amount;
  }
  for (const [name, amount] of Object.entries(podQuantities(spec, 'limits'))) usage[`limits.${name}`] = amount;
  return usage;
}

function usageOf(object: KubeObject): ResourceList {
  const resource = resourceOfKind(object.kind) as Resource;
  const counts = { [`count/${qualifiedPlural(resource)}`]: '1', [resource.plural]: '1' };
  if (isKind(object, 'Pod')) return { ...counts, ...podUsage(object) };
  if (isKind(object, 'Service')) {
    const nodePorts = object.spec.ports?.filter((port) => port.nodePort).length ?? 0;
    const loadBalancers = object.spec.type === 'LoadBalancer' ? 1 : 0;
    return { ...counts, 'services.nodeports': `${nodePorts}`, 'services.loadbalancers': `${loadBalancers}` };
  }
  const storage = (object as core.PersistentVolumeClaim).spec?.resources?.requests?.storage;
  return storage ? { ...counts, 'requests.storage': storage } : counts;
}

function podInScope({ spec }: Pod, { scopeName, operator, values }: core.ScopedResourceSelectorRequirement): boolean {
  if (scopeName.endsWith('Terminating'))
    return (spec.activeDeadlineSeconds !== undefined) === (scopeName === 'Terminating');
  if (scopeName.endsWith('BestEffort')) return (qosClass(spec) === 'BestEffort') === (scopeName === 'BestEffort');
  if (scopeName === 'CrossNamespacePodAffinity')
    return /"namespace(s|Selector)":/.test(JSON.stringify(spec.affinity ?? {}));
  const labels = spec.priorityClassName ? { PriorityClass: spec.priorityClassName } : undefined;
  return matchesRequirement({ key: scopeName, operator, values }, labels);
}

function inScope(object: KubeObject, { spec }: Quota): boolean {
  const scopes = [
    ...(spec.scopes ?? []).map((scopeName) => ({ scopeName, operator: 'Exists' })),
    ...(spec.scopeSelector?.matchExpressions ?? []),
  ];
  return scopes.every((scope) => isKind(object, 'Pod') && podInScope(object, scope));
}

/** What belongs in a quota's `status.used`. */
export function quotaUsage(api: ApiReader, quota: Quota): ResourceList {
  const totals = new Map<string, ResourceList>();
  const used: ResourceList = {};
  for (const name of Object.keys(quota.spec.hard ?? {})) {
    const kind = consumerOf(name);
    if (!kind) continue;
    if (!totals.has(kind)) {
      const objects = api
        .list(kind, { namespace: quota.metadata.namespace })
        .filter((object) => inScope(object, quota));
      totals.set(
        kind,
        objects.reduce((sum: ResourceList, object) => addResources(sum, usageOf(object)), {}),
      );
    }
    put(used, name, own(totals.get(kind), name) ?? '0');
  }
  return used;
}

/** Under a quota on CPU or memory, every container must state what the quota counts. */
function unstated({ spec }: Pod, names: string[]): string[] {
  return names.flatMap((name) => {
    const [, side, resource] = /^(requests\.|limits\.)?(cpu|memory)$/.exec(name) ?? [];
    const lacking = allContainers(spec).filter(
      ({ resources }) => resource && !resources?.[side === 'limits.' ? 'limits' : 'requests']?.[resource],
    );
    return lacking.length > 0
      ? `${name} for: ${lacking
          .map((each) => each.name)
          .sort(byText)
          .join(',')}`
      : [];
  });
}

/**
 * Checks the request against each quota's status, and adds to the usage at once, so that the next request sees the new
 * total.
 */
export function enforceQuotas(request: Request): void {
  const { object, store } = request;
  if (!object.metadata.namespace) return;
  const applicable = store.list('ResourceQuota', { namespace: object.metadata.namespace }).flatMap((quota) => {
    const names = Object.keys(quota.status.hard ?? {}).filter((name) => consumerOf(name) === object.kind);
    return names.length > 0 && inScope(object, quota) ? { quota, names: names.sort(byText) } : [];
  });
  for (const { quota, names } of applicable) {
    const missing = isKind(object, 'Pod') ? unstated(object, names) : [];
    if (missing.length > 0)
      throw refuse(request, `failed quota: ${quota.metadata.name}: must specify ${missing.join('; ')}`);
  }
  for (const { quota, names } of applicable) {
    const { hard = {}, used = {} } = quota.status;
    const usage = Object.entries(usageOf(object)).filter(([name, amount]) => names.includes(name) && amount !== '0');
    const requested = Object.fromEntries(usage);
    const total = addResources(used, requested);
    const over = names.filter(
      (name) => requested[name] && parseQuantity(total[name] ?? 0) > parseQuantity(hard[name] ?? 0),
    );
    const show = (list: ResourceList): string => over.map((name) => `${name}=${list[name] ?? 0}`).join(',');
    if (over.length > 0)
      throw refuse(
        request,
        `exceeded quota: ${quota.metadata.name}, requested: ${show(requested)}, used: ${show(used)}, limited: ${show(hard)}`,
      );
    const charged: Quota = { ...quota, status: { hard, used: total } };
    if (usage.length > 0) request.followUps.push(charged);
  }
}
