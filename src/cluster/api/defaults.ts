import { put } from '../../base/json';
import type { core } from '../types';
import { KINDS } from './kinds';
import { fill, type StructDefaults } from './kinds/kind';
import { formatQuantity, parseQuantity } from './quantity';

function defaultContainer(container: core.Container): void {
  const [name = '', digest] = (container.image ?? '').split('@');
  const tag = /:([^:/]+)$/.exec(name)?.[1] ?? (digest ? '' : 'latest');
  // An image that does not parse has no tag, not even an implied one.
  const parses = /^([\w.:-]+\/)?[a-z0-9][a-z0-9._/-]*(:\w[\w.-]*)?$/.test(name);
  container.imagePullPolicy ??= parses && tag === 'latest' ? 'Always' : 'IfNotPresent';
  container.terminationMessagePath ??= '/dev/termination-log';
  container.terminationMessagePolicy ??= 'File';
}

function defaultResources(resources: core.ResourceRequirements): void {
  for (const list of [resources.limits ?? {}, resources.requests ?? {}])
    for (const [name, amount] of Object.entries(list))
      if (/[nu]$/.test(amount))
        put(list, name, formatQuantity(Math.ceil(parseQuantity(amount) * 1000) / 1000, 'DecimalSI'));
}

function defaultPodSpec(spec: core.PodSpec): void {
  spec.dnsPolicy ??= 'ClusterFirst';
  spec.restartPolicy ??= 'Always';
  spec.schedulerName ??= 'default-scheduler';
  spec.securityContext ??= {};
  spec.terminationGracePeriodSeconds ??= 30;
  const account = spec.serviceAccountName ?? spec.serviceAccount;
  if (account) spec.serviceAccountName = spec.serviceAccount = account;
}

const fileMode = fill({ defaultMode: 0o644 });

/** The structs of a Pod template, which many kinds have. Other defaults are in each kind's descriptor. */
const POD_TEMPLATE_DEFAULTS: StructDefaults = {
  Container: defaultContainer,
  EphemeralContainer: defaultContainer,
  ResourceRequirements: defaultResources,
  PodSpec: defaultPodSpec,
  Probe: fill<core.Probe>({ timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 }),
  HTTPGetAction: fill<core.HTTPGetAction>({ path: '/', scheme: 'HTTP' }),
  GRPCAction: fill<core.GRPCAction>({ service: '' }),
  ObjectFieldSelector: fill<core.ObjectFieldSelector>({ apiVersion: 'v1' }),
  Volume: (volume: core.Volume) => {
    if (Object.keys(volume).length === 1) volume.emptyDir = {};
  },
  HostPathVolumeSource: fill<core.HostPathVolumeSource>({ type: '' }),
  ConfigMapVolumeSource: fileMode,
  SecretVolumeSource: fileMode,
  DownwardAPIVolumeSource: fileMode,
  ProjectedVolumeSource: fileMode,
  ServiceAccountTokenProjection: fill<core.ServiceAccountTokenProjection>({ expirationSeconds: 3600 }),
};

const DEFAULTS = new Map(
  [POD_TEMPLATE_DEFAULTS, ...Object.values(KINDS).map(({ defaults = {} }) => defaults)].flatMap((each) =>
    Object.entries(each),
  ),
);

/** Changes a newly decoded struct in place. */
export function applyDefaults(type: string, value: object): void {
  DEFAULTS.get(type)?.(value as never);
}
