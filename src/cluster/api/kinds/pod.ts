import { equal } from '../../../base/json';
import type { core, Pod } from '../../types';
import { allContainers, qosClass } from '../pod-resources';
import { describeChange } from '../validation/changes';
import type { Path } from '../validation/errors';
import { validatePodSpec } from '../validation/pod-spec';
import type { Kind } from './kind';
import { warnOfName } from './workload';

const CONTAINER_LISTS = ['containers', 'initContainers'] as const;
const MUTABLE =
  '`spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)';

function validateDeadline(seconds: number | undefined, before: number | undefined, path: Path): void {
  if (before === undefined) return;
  if (seconds === undefined) path.invalid(null, 'must not update from a positive integer to nil value');
  else if (seconds > before) path.invalid(seconds, 'must be less than or equal to previous value');
}

function validateUpdate(spec: core.PodSpec, old: core.PodSpec, path: Path): void {
  for (const list of CONTAINER_LISTS)
    if ((spec[list]?.length ?? 0) !== (old[list]?.length ?? 0))
      return path.child(list).forbidden('pod updates may not add or remove containers');
  validateDeadline(spec.activeDeadlineSeconds, old.activeDeadlineSeconds, path.child('activeDeadlineSeconds'));
  const timeless = (toleration: core.Toleration): object => ({ ...toleration, tolerationSeconds: undefined });
  if (old.tolerations?.some((before) => !spec.tolerations?.some((now) => equal(timeless(now), timeless(before)))))
    path.child('tolerations').forbidden('existing toleration can not be modified except its tolerationSeconds');
  path.child('schedulingGates').each(spec.schedulingGates, ({ name }, at) => {
    if (!old.schedulingGates?.some((gate) => gate.name === name))
      at.child('name').forbidden(`only deletion is allowed, but found new scheduling gate '${name}'`);
  });

  const { activeDeadlineSeconds, tolerations, schedulingGates } = old;
  const rest = { ...spec, activeDeadlineSeconds, tolerations, schedulingGates };
  for (const list of CONTAINER_LISTS)
    rest[list] = spec[list]?.map((container, i) => ({
      ...container,
      image: old[list]?.[i]?.image,
    })) as core.Container[];
  // A gated Pod's placement may still be narrowed.
  if (schedulingGates) Object.assign(rest, { nodeSelector: old.nodeSelector, affinity: old.affinity });
  if (!equal(rest, old))
    path.forbidden(`pod updates may not change fields other than ${MUTABLE}\n${describeChange('PodSpec', old, rest)}`);
}

function validatePod({ spec }: Pod, old: Pod | undefined, root: Path): void {
  if (spec === old?.spec) return;
  const path = root.child('spec');
  validatePodSpec(spec, path);
  for (const list of CONTAINER_LISTS)
    path.child(list).each(spec[list], ({ image = '' }, at) => {
      if (image !== image.trim()) at.child('image').invalid(image, 'must not have leading or trailing whitespace');
    });
  if (old) return validateUpdate(spec, old.spec, path);
  if (spec.ephemeralContainers) path.child('ephemeralContainers').forbidden('cannot be set on create');
  if (spec.nodeName && spec.schedulingGates)
    path.child('nodeName').forbidden('cannot be set until all schedulingGates have been cleared');
}

/** What a Pod gets and a template does not. */
function defaultPod({ spec }: Pod): void {
  spec.enableServiceLinks ??= true;
  if ((spec.terminationGracePeriodSeconds ?? 0) < 0) spec.terminationGracePeriodSeconds = 1;
  for (const { resources, ports } of allContainers(spec)) {
    if (resources?.limits) resources.requests = { ...resources.limits, ...resources.requests };
    if (spec.hostNetwork) for (const port of ports ?? []) port.hostPort ??= port.containerPort;
  }
}

function initialPodStatus({ spec, metadata }: Pod): core.PodStatus {
  const status = { phase: 'Pending', qosClass: qosClass(spec) };
  if (!spec.schedulingGates) return status;
  const gated = {
    lastTransitionTime: metadata.creationTimestamp,
    message: 'Scheduling is blocked due to non-empty scheduling gates',
    reason: 'SchedulingGated',
    status: 'False',
    type: 'PodScheduled',
  };
  return { ...status, conditions: [gated] };
}

export const pod: Kind<Pod> = {
  group: '',
  defaults: {
    Pod: defaultPod,
  },
  generation: 'spec',
  initialStatus: initialPodStatus,
  validate: validatePod,
  warnings: (object, old) => warnOfName(object, old, "the Pod's hostname"),
  selectableFields: {
    'spec.nodeName': ({ spec }) => spec.nodeName,
    'spec.host': ({ spec }) => spec.nodeName,
    'spec.restartPolicy': ({ spec }) => spec.restartPolicy,
    'spec.schedulerName': ({ spec }) => spec.schedulerName,
    'spec.serviceAccountName': ({ spec }) => spec.serviceAccountName,
    'spec.hostNetwork': ({ spec }) => spec.hostNetwork ?? false,
    'status.phase': ({ status }) => status.phase,
    'status.podIP': ({ status }) => status.podIP,
    // The server accepts this field selector, but always compares it with the empty string.
    'status.podIPs': () => '',
    'status.nominatedNodeName': ({ status }) => status.nominatedNodeName,
  },
  podTemplate: (template) => ({ template, prefix: '' }),
  exposable: true,
};
