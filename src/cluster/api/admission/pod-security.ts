import { byText, equal } from '../../../base/json';
import { quote } from '../../go-format';
import { isKind, type core, type meta, type Namespace } from '../../types';
import { invalid } from '../errors';
import { templateOf } from '../kinds';
import { withEphemeralContainers } from '../pod-resources';
import { refuse, type Request } from '../request';
import type { StatusCause } from '../types';
import { CHECKS, type Check, type Violation } from './pod-security-checks';

export type { Violation };

const LABEL_PREFIX = 'pod-security.kubernetes.io/';
const LEVELS = ['privileged', 'baseline', 'restricted'];

interface Policy {
  level: string;
  version: string;
}

/** How a Pod breaks a level of the Pod Security Standards, as of a version such as `v1.30`. */
export function checkPodSecurity(
  level: string,
  metadata: meta.ObjectMeta | undefined,
  spec: core.PodSpec,
  version = 'latest',
): Violation[] {
  if (level === 'privileged') return [];
  const minor = version === 'latest' ? Infinity : Number(version.slice('v1.'.length));
  const skipsLinux = spec.os?.name === 'windows' && minor >= 25;
  const inLevel = (check: Check): boolean =>
    level === 'baseline' ? check.level === level : check.coveredSince === undefined || minor < check.coveredSince;
  return CHECKS.filter(inLevel)
    .filter(({ since = 0, linuxOnly }) => minor >= since && !(linuxOnly && skipsLinux))
    .flatMap((check) => check.find(spec, metadata ?? {}) ?? []);
}

function policyOf(namespace: Namespace | undefined, mode: 'enforce' | 'warn'): Policy {
  const labels = namespace?.metadata.labels ?? {};
  const [level, version] = [labels[LABEL_PREFIX + mode], labels[`${LABEL_PREFIX}${mode}-version`]];
  // Unless told otherwise, a namespace warns about what it would refuse.
  const fallback =
    mode === 'warn' && !level ? policyOf(namespace, 'enforce') : { level: 'privileged', version: 'latest' };
  return { level: level ?? fallback.level, version: version ?? fallback.version };
}

function label({ level, version }: Policy): string {
  return quote(`${level}:${version}`);
}

function describeBreach(policy: Policy, { metadata, spec }: core.PodTemplateSpec): string | undefined {
  const violations = spec ? checkPodSecurity(policy.level, metadata, spec, policy.version) : [];
  const reasons = violations.map(({ reason, detail }) => `${reason} (${detail})`);
  return reasons.length > 0 ? `PodSecurity ${label(policy)}: ${reasons.join(', ')}` : undefined;
}

function checkLabels({ metadata }: Namespace): StatusCause[] {
  const names = ['enforce', 'audit', 'warn'].flatMap((mode) => [mode, `${mode}-version`]);
  return names.flatMap((name) => {
    const value = metadata.labels?.[LABEL_PREFIX + name];
    const isVersion = name.endsWith('version');
    if (value === undefined || (isVersion ? /^(latest|v1\.(0|[1-9]\d*))$/.test(value) : LEVELS.includes(value)))
      return [];
    const rule = isVersion ? 'must be "latest" or "v1.x"' : `must be one of ${LEVELS.join(', ')}`;
    return { field: `metadata.labels[${LABEL_PREFIX}${name}]`, message: `Invalid value: ${quote(value)}: ${rule}` };
  });
}

/** Tightening a namespace evicts nothing, so the server says which Pods would now be refused. */
function warnOfExistingPods({ store, object, old, warnings }: Request<Namespace>): void {
  const [before, policy] = [policyOf(old, 'enforce'), policyOf(object, 'enforce')];
  if (!warnings || (policy.version === before.version && LEVELS.indexOf(policy.level) <= LEVELS.indexOf(before.level)))
    return;
  const podsByReasons = new Map<string, string[]>();
  for (const { metadata, spec } of store.list('Pod', { namespace: object.metadata.name })) {
    const reasons = checkPodSecurity(policy.level, metadata, spec, policy.version)
      .map(({ reason }) => reason)
      .join(', ');
    if (reasons) podsByReasons.set(reasons, [...(podsByReasons.get(reasons) ?? []), metadata.name]);
  }
  if (podsByReasons.size === 0) return;
  const lines = [...podsByReasons].map(([reasons, [first, ...others]]) => {
    const more = others.length > 0 ? ` (and ${others.length} other pod${others.length > 1 ? 's' : ''})` : '';
    return `${first}${more}: ${reasons}`;
  });
  const heading = `existing pods in namespace ${quote(object.metadata.name)} violate the new PodSecurity enforce level ${label(policy)}`;
  warnings.push(heading, ...lines.sort(byText));
}

/** Only Pods are refused. A workload whose Pods would be refused is admitted with a warning. */
export function enforcePodSecurity(request: Request): void {
  const { object, old, store, warnings } = request;
  if (isKind(object, 'Namespace')) {
    const causes = checkLabels(object);
    if (causes.length > 0) throw invalid(request.resource, object.metadata.name, causes);
    if (old) warnOfExistingPods(request as Request<Namespace>);
    return;
  }
  const pod = templateOf(object)?.template;
  if (!pod) return;
  const namespace = store.get('Namespace', undefined, object.metadata.namespace ?? '');
  if (isKind(object, 'Pod')) {
    const images = (spec: core.PodSpec): unknown => withEphemeralContainers(spec).map(({ image }) => image);
    if (old && isKind(old, 'Pod') && equal(images(old.spec), images(object.spec))) return;
    const breach = describeBreach(policyOf(namespace, 'enforce'), pod);
    if (breach) throw refuse(request, `violates ${breach}`);
  }
  const breach = warnings && describeBreach(policyOf(namespace, 'warn'), pod);
  if (breach) warnings.push(`would violate ${breach}`);
}
