import type { Scale } from 'kubernetes-types/autoscaling/v1';
import { formatSelector } from '../../../cluster/api/selectors';
import { jobCondition } from '../../../cluster/jobs';
import { controllerOf, type core, type Job, type Kinds, type meta, type Pod } from '../../../cluster/types';
import { qualifiedKind } from '../../resource-names';
import { age, humanDuration } from '../age';
import { podStatus } from '../pod-status';
import { AGE, formatLabels, NAME, orNone, table } from './column';

type Workload = { spec: { selector: meta.LabelSelector; template?: core.PodTemplateSpec } };

function containerCells(template: core.PodTemplateSpec | undefined, field: 'name' | 'image'): string {
  return (template?.spec?.containers ?? []).map((container) => container[field]).join(',');
}

const TEMPLATE_COLUMNS = {
  CONTAINERS: ({ spec }: Workload): string => containerCells(spec.template, 'name'),
  IMAGES: ({ spec }: Workload): string => containerCells(spec.template, 'image'),
  SELECTOR: ({ spec }: Workload): string => orNone(formatSelector(spec.selector)),
};

function readyCell(pod: Pod): string {
  const { ready, total } = podStatus(pod);
  return `${ready}/${total}`;
}

function restartsCell(pod: Pod, now: number): string {
  const { restarts, lastRestart } = podStatus(pod);
  return restarts > 0 && lastRestart ? `${restarts} (${age(lastRestart, now)} ago)` : `${restarts}`;
}

function readinessGatesCell({ spec: { readinessGates = [] }, status: { conditions = [] } }: Pod): string {
  const met = readinessGates.filter((gate) =>
    conditions.some((c) => c.type === gate.conditionType && c.status === 'True'),
  );
  return readinessGates.length > 0 ? `${met.length}/${readinessGates.length}` : '<none>';
}

function jobStatusCell(job: Job): string {
  const firstTrue = (...types: string[]): string | undefined => types.find((type) => jobCondition(job, type));
  const unfinished = job.metadata.deletionTimestamp
    ? 'Terminating'
    : firstTrue('Suspended', 'FailureTarget', 'SuccessCriteriaMet');
  return firstTrue('Complete', 'Failed') ?? unfinished ?? 'Running';
}

function completionsCell({ spec: { completions, parallelism = 0 }, status: { succeeded = 0 } }: Job): string {
  return `${succeeded}/${completions ?? (parallelism > 1 ? `1 of ${parallelism}` : 1)}`;
}

/** A failed Job has no completion time, so its duration goes on growing. */
function durationCell({ status: { startTime, completionTime } }: Job, now: number): string {
  return startTime ? humanDuration((completionTime ? Date.parse(completionTime) : now) - Date.parse(startTime)) : '';
}

export const WORKLOAD_TABLES = {
  Pod: table<Pod>(
    { NAME, READY: readyCell, STATUS: (pod) => podStatus(pod).status, RESTARTS: restartsCell, AGE },
    {
      IP: ({ status }) => orNone(status.podIPs?.[0]?.ip ?? status.podIP),
      NODE: ({ spec }) => orNone(spec.nodeName),
      'NOMINATED NODE': ({ status }) => orNone(status.nominatedNodeName),
      'READINESS GATES': readinessGatesCell,
    },
  ),
  DaemonSet: table<Kinds['DaemonSet']>(
    {
      NAME,
      DESIRED: ({ status }) => status.desiredNumberScheduled,
      CURRENT: ({ status }) => status.currentNumberScheduled,
      READY: ({ status }) => status.numberReady,
      'UP-TO-DATE': ({ status }) => status.updatedNumberScheduled ?? 0,
      AVAILABLE: ({ status }) => status.numberAvailable ?? 0,
      'NODE SELECTOR': ({ spec }) => formatLabels(spec.template.spec?.nodeSelector),
      AGE,
    },
    TEMPLATE_COLUMNS,
  ),
  Deployment: table<Kinds['Deployment']>(
    {
      NAME,
      READY: ({ spec, status }) => `${status.readyReplicas ?? 0}/${spec.replicas ?? 0}`,
      'UP-TO-DATE': ({ status }) => status.updatedReplicas ?? 0,
      AVAILABLE: ({ status }) => status.availableReplicas ?? 0,
      AGE,
    },
    TEMPLATE_COLUMNS,
  ),
  ReplicaSet: table<Kinds['ReplicaSet']>(
    {
      NAME,
      DESIRED: ({ spec }) => spec.replicas ?? 0,
      CURRENT: ({ status }) => status.replicas,
      READY: ({ status }) => status.readyReplicas ?? 0,
      AGE,
    },
    TEMPLATE_COLUMNS,
  ),
  Job: table<Job>(
    { NAME, STATUS: jobStatusCell, COMPLETIONS: completionsCell, DURATION: durationCell, AGE },
    TEMPLATE_COLUMNS,
  ),
  StatefulSet: table<Kinds['StatefulSet']>(
    { NAME, READY: ({ spec, status }) => `${status.readyReplicas ?? 0}/${spec.replicas ?? 0}`, AGE },
    { CONTAINERS: TEMPLATE_COLUMNS.CONTAINERS, IMAGES: TEMPLATE_COLUMNS.IMAGES },
  ),
  CronJob: table<Kinds['CronJob']>(
    {
      NAME,
      SCHEDULE: ({ spec }) => spec.schedule,
      TIMEZONE: ({ spec }) => orNone(spec.timeZone),
      SUSPEND: ({ spec }) => (spec.suspend ? 'True' : 'False'),
      ACTIVE: ({ status }) => status.active?.length ?? 0,
      'LAST SCHEDULE': ({ status }, now) => orNone(status.lastScheduleTime && age(status.lastScheduleTime, now)),
      AGE,
    },
    {
      CONTAINERS: ({ spec }) => containerCells(spec.jobTemplate.spec?.template, 'name'),
      IMAGES: ({ spec }) => containerCells(spec.jobTemplate.spec?.template, 'image'),
      SELECTOR: () => '<none>',
    },
  ),
  Scale: table<Scale>({
    NAME,
    DESIRED: ({ spec }) => spec?.replicas ?? 0,
    AVAILABLE: ({ status }) => status?.replicas ?? 0,
    AGE,
  }),
  ControllerRevision: table<Kinds['ControllerRevision']>({
    NAME,
    CONTROLLER: (revision) => {
      const owner = controllerOf(revision);
      return owner ? `${qualifiedKind(owner)}/${owner.name}` : '<none>';
    },
    REVISION: ({ revision }) => revision,
    AGE,
  }),
  PodTemplate: table<core.PodTemplate>({
    NAME,
    CONTAINERS: ({ template }) => containerCells(template, 'name'),
    IMAGES: ({ template }) => containerCells(template, 'image'),
    'POD LABELS': ({ template }) => formatLabels(template?.metadata?.labels),
  }),
  PodDisruptionBudget: table<Kinds['PodDisruptionBudget']>({
    NAME,
    'MIN AVAILABLE': ({ spec }) => spec.minAvailable ?? 'N/A',
    'MAX UNAVAILABLE': ({ spec }) => spec.maxUnavailable ?? 'N/A',
    'ALLOWED DISRUPTIONS': ({ status }) => status.disruptionsAllowed,
    AGE,
  }),
};
