import { byText, own } from '../../../base/json';
import { aggregate } from '../../go-format';
import type { core, Pod } from '../../types';
import { allContainers, podQuantities } from '../pod-resources';
import { parseQuantity } from '../quantity';
import { refuse, type Request } from '../request';

function limitRanges({ store, object }: Request): core.LimitRangeItem[][] {
  return store.list('LimitRange', { namespace: object.metadata.namespace }).map(({ spec }) => spec.limits ?? []);
}

export function applyLimitDefaults(request: Request<Pod>): void {
  const { metadata, spec } = request.object;
  for (const items of limitRanges(request)) {
    const item = items.find(({ type }) => type === 'Container');
    const fill = (container: core.Container, role: string): string[] =>
      (['request', 'limit'] as const).flatMap((side) => {
        const defaults = side === 'request' ? item?.defaultRequest : item?.default;
        const resources = (container.resources ??= {});
        const stated = resources[`${side}s`];
        const missing = Object.keys(defaults ?? {}).filter((name) => own(stated, name) === undefined);
        if (missing.length === 0) return [];
        resources[`${side}s`] = { ...defaults, ...stated };
        return `${missing.sort(byText).join(', ')} ${side} for ${role} ${container.name}`;
      });
    const filled = [
      ...(spec.containers ?? []).flatMap((container) => fill(container, 'container')),
      ...(spec.initContainers ?? []).flatMap((container) => fill(container, 'init container')),
    ];
    if (filled.length > 0)
      (metadata.annotations ??= {})['kubernetes.io/limit-ranger'] = `LimitRanger plugin set: ${filled.join('; ')}`;
  }
}

function breaches(item: core.LimitRangeItem, { requests, limits }: core.ResourceRequirements): string[] {
  const found: string[] = [];
  for (const [name, bound] of Object.entries(item.min ?? {})) {
    const [request, limit] = [own(requests, name), own(limits, name)];
    const rule = `minimum ${name} usage per ${item.type} is ${bound}`;
    if (!request) found.push(`${rule}.  No request is specified`);
    else if (parseQuantity(request) < parseQuantity(bound)) found.push(`${rule}, but request is ${request}`);
    else if (limit && parseQuantity(limit) < parseQuantity(bound)) found.push(`${rule}, but limit is ${limit}`);
  }
  for (const [name, bound] of Object.entries(item.max ?? {})) {
    const [request, limit] = [own(requests, name), own(limits, name)];
    const rule = `maximum ${name} usage per ${item.type} is ${bound}`;
    if (!limit) found.push(`${rule}.  No limit is specified`);
    else if (parseQuantity(limit) > parseQuantity(bound)) found.push(`${rule}, but limit is ${limit}`);
    else if (request && parseQuantity(request) > parseQuantity(bound)) found.push(`${rule}, but request is ${request}`);
  }
  for (const [name, bound] of Object.entries(item.maxLimitRequestRatio ?? {})) {
    const [request, limit] = [parseQuantity(own(requests, name) ?? 0), parseQuantity(own(limits, name) ?? 0)];
    const rule = `${name} max limit to request ratio per ${item.type} is ${bound}`;
    if (!request) found.push(`${rule}, but no request is specified or request is 0`);
    else if (!limit) found.push(`${rule}, but no limit is specified or limit is 0`);
    else if (limit / request > parseQuantity(bound) + 1e-9)
      found.push(`${rule}, but provided ratio is ${(limit / request).toFixed(6)}`);
  }
  return found;
}

export function enforceLimits(request: Request<Pod>): void {
  const { spec } = request.object;
  for (const items of limitRanges(request)) {
    const found = items.flatMap((item) => {
      if (item.type === 'Container')
        return allContainers(spec).flatMap(({ resources }) => breaches(item, resources ?? {}));
      if (item.type !== 'Pod') return [];
      return breaches(item, { requests: podQuantities(spec, 'requests'), limits: podQuantities(spec, 'limits') });
    });
    if (found.length > 0) throw refuse(request, aggregate(found));
  }
}
