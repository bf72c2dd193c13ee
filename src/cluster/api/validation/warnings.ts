import { own } from '../../../base/json';
import { quote } from '../../go-format';
import { kindOf, type core, type KubeObject } from '../../types';
import { descriptorOf, templateOf } from '../kinds';
import { parseQuantity } from '../quantity';
import { labelValue } from './names';
import { PREFERRED, REQUIRED } from './scheduling';

type Warnings = Generator<string, void>;

const DEPRECATED_LABELS: Record<string, string> = {
  'beta.kubernetes.io/arch': 'deprecated since v1.14; use "kubernetes.io/arch" instead',
  'beta.kubernetes.io/os': 'deprecated since v1.14; use "kubernetes.io/os" instead',
  'beta.kubernetes.io/instance-type': 'deprecated since v1.17; use "node.kubernetes.io/instance-type" instead',
  'failure-domain.beta.kubernetes.io/region': 'deprecated since v1.17; use "topology.kubernetes.io/region" instead',
  'failure-domain.beta.kubernetes.io/zone': 'deprecated since v1.17; use "topology.kubernetes.io/zone" instead',
  'node-role.kubernetes.io/master': 'use "node-role.kubernetes.io/control-plane" instead',
};
const DEAD_ANNOTATIONS: [RegExp, string][] = [
  [
    /^scheduler\.alpha\.kubernetes\.io\/critical-pod$/,
    'non-functional in v1.16+; use the "priorityClassName" field instead',
  ],
  [
    /^(container\.)?seccomp\.security\.alpha\.kubernetes\.io\//,
    'non-functional in v1.27+; use the "seccompProfile" field instead',
  ],
  [
    /^container\.apparmor\.security\.beta\.kubernetes\.io\//,
    'deprecated since v1.30; use the "appArmorProfile" field instead',
  ],
];
const NULL_SELECTOR = 'labelSelector: a null labelSelector results in matching no pod';

/** A list's items with their paths. */
function located<T>(items: T[] | undefined, path: string): [T, string][] {
  return (items ?? []).map((item, i) => [item, `${path}[${i}]`]);
}

function* deprecatedKey(key: string, path: string): Warnings {
  const advice = own(DEPRECATED_LABELS, key);
  if (advice) yield `${path}: ${key} is ${advice}`;
}

function* placementWarnings(
  { nodeSelector = {}, affinity = {}, topologySpreadConstraints }: core.PodSpec,
  spec: string,
): Warnings {
  for (const key of Object.keys(nodeSelector))
    if (own(DEPRECATED_LABELS, key)) yield `${spec}.nodeSelector[${key}]: ${DEPRECATED_LABELS[key]}`;
  const node = `${spec}.affinity.nodeAffinity`;
  const terms = [
    ...located(affinity.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms, `${node}.${REQUIRED}.nodeSelectorTerms`),
    ...located(affinity.nodeAffinity?.[PREFERRED], `${node}.${PREFERRED}`).map(
      ([each, at]) => [each.preference, `${at}.preference`] as const,
    ),
  ];
  for (const [term, termPath] of terms)
    for (const [{ key, values }, path] of located(term.matchExpressions, `${termPath}.matchExpressions`)) {
      yield* deprecatedKey(key, `${path}.key`);
      for (const [value, at] of located(values, `${path}.values`))
        for (const problem of labelValue(value)) yield `${at}: ${value} is invalid, ${problem}`;
    }
  for (const [{ topologyKey, labelSelector }, path] of located(
    topologySpreadConstraints,
    `${spec}.topologySpreadConstraints`,
  )) {
    yield* deprecatedKey(topologyKey, `${path}.topologyKey`);
    if (!labelSelector) yield `${path}.${NULL_SELECTOR}`;
  }
}

function* containerWarnings({ resources, env }: core.Container, path: string): Warnings {
  for (const name of ['memory', 'ephemeral-storage'])
    for (const side of ['limits', 'requests'] as const) {
      const amount = resources?.[side]?.[name] ?? '0';
      if (!Number.isInteger(parseQuantity(amount)))
        yield `${path}.resources.${side}[${name}]: fractional byte value "${amount}" is invalid, must be an integer`;
    }
  const defined = new Set<string>();
  for (const [{ name, value }, at] of located(env, `${path}.env`)) {
    // A variable that extends its earlier value is deliberate.
    if (defined.has(name) && !value?.includes(`$(${name})`))
      yield `${at}: hides previous definition of ${quote(name)}, which may be dropped when using apply`;
    defined.add(name);
  }
}

function* portWarnings(ports: [core.ContainerPort, string][]): Warnings {
  for (const [i, [port, path]] of ports.entries()) {
    const { name = '', hostPort = 0, containerPort, protocol, hostIP } = port;
    if (hostIP && !hostPort)
      yield `${path}: hostIP set without hostPort: {Name:${name} HostPort:0 ContainerPort:${containerPort} Protocol:${protocol} HostIP:${hostIP}}`;
    const twin = ports
      .slice(0, i)
      .find(([other]) => other.containerPort === containerPort && other.protocol === protocol);
    if (!twin) continue;
    const [other, otherPath] = twin;
    if (other.hostIP === hostIP && other.hostPort === port.hostPort)
      yield `${path}: duplicate port definition with ${otherPath}`;
    else if (!hostPort || !other.hostPort) yield `${path}: overlapping port definition with ${otherPath}`;
    else if (other.hostPort === hostPort && !other.hostIP !== !hostIP)
      yield `${path}: dangerously ambiguous port definition with ${otherPath}`;
  }
  const firstByName = new Map<string | undefined, string>();
  for (const [{ name }, path] of ports) {
    const first = firstByName.get(name);
    if (name && first)
      yield `${path}: duplicate port name ${quote(name)} with ${first}, services and probes that select ports by name will use ${first}`;
    else firstByName.set(name, path);
  }
}

function* podWarnings({ metadata, spec }: core.PodTemplateSpec, prefix: string): Warnings {
  if (!spec) return;
  const path = `${prefix}spec`;
  yield* placementWarnings(spec, path);
  for (const [pattern, advice] of DEAD_ANNOTATIONS)
    for (const key of Object.keys(metadata?.annotations ?? {}))
      if (pattern.test(key)) yield `${prefix}metadata.annotations[${key}]: ${advice}`;
  for (const [volume, at] of located(spec.volumes, `${path}.volumes`))
    if (volume.gitRepo) yield `${at}.gitRepo: deprecated in v1.11, and disabled by default in v1.33+`;
  const secrets = new Set<string>();
  for (const [{ name = '' }, at] of located(spec.imagePullSecrets, `${path}.imagePullSecrets`)) {
    if (secrets.has(name)) yield `${at}.name: duplicate name ${quote(name)}`;
    if (!name) yield `${at}.name: invalid empty name ""`;
    secrets.add(name);
  }
  const containers = [
    ...located(spec.initContainers, `${path}.initContainers`),
    ...located(spec.containers, `${path}.containers`),
  ];
  for (const [container, at] of containers) yield* containerWarnings(container, at);
  yield* portWarnings(containers.flatMap(([{ ports }, at]) => located(ports, `${at}.ports`)));
  if ((spec.terminationGracePeriodSeconds ?? 0) < 0)
    yield `${path}.terminationGracePeriodSeconds: must be >= 0; negative values are invalid and will be treated as 1`;
  for (const field of ['podAffinity', 'podAntiAffinity'] as const) {
    const rules = spec.affinity?.[field];
    for (const [term, at] of located(rules?.[REQUIRED], `${path}.affinity.${field}.${REQUIRED}`))
      if (!term.labelSelector) yield `${at}.${NULL_SELECTOR}`;
    for (const [{ podAffinityTerm }, at] of located(rules?.[PREFERRED], `${path}.affinity.${field}.${PREFERRED}`))
      if (!podAffinityTerm.labelSelector) yield `${at}.podAffinityTerm.${NULL_SELECTOR}`;
  }
}

/** The server's warnings about a valid object. */
export function* warningsFor(object: KubeObject, old: KubeObject | undefined): Warnings {
  const [kind, { metadata }] = [kindOf(object), object];
  yield* descriptorOf(kind).warnings?.(object, old) ?? [];
  if (old && (kind === 'Pod' || metadata.generation === old.metadata.generation)) return;
  const pod = templateOf(object);
  if (pod) yield* podWarnings(pod.template, pod.prefix);
}
