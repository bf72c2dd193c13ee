// Workloads that the lab stores but does not run, so none of them has Pods or Jobs.

import { formatSelector } from '../../cluster/api/selectors';
import type { Kinds } from '../../cluster/types';
import { formatLabels } from '../printers/tables/column';
import { longTime, type Description } from './description';
import { describeTemplate } from './pod-template';

const UNSET = '<unset>';

export function describeStatefulSet(out: Description, statefulSet: Kinds['StatefulSet']): void {
  const { metadata, spec, status } = statefulSet;
  out.identity(statefulSet);
  out.fields({ CreationTimestamp: longTime(metadata.creationTimestamp), Selector: formatSelector(spec.selector) });
  out.labelsAndAnnotations(statefulSet);
  out.fields({
    Replicas: `${spec.replicas} desired | ${status.replicas} total`,
    'Update Strategy': spec.updateStrategy?.type,
  });
  out.indented().optional({ Partition: spec.updateStrategy?.rollingUpdate?.partition });
  out.fields({ 'Pods Status': '0 Running / 0 Waiting / 0 Succeeded / 0 Failed' });
  describeTemplate(out, spec.template);
  if (!spec.volumeClaimTemplates) return out.fields({ 'Volume Claims': '<none>' });
  const claims = out.section('Volume Claims');
  for (const { metadata: claim, spec: wanted } of spec.volumeClaimTemplates)
    claims.fields({
      Name: claim?.name,
      StorageClass: wanted?.storageClassName,
      Labels: formatLabels(claim?.labels),
      Annotations: formatLabels(claim?.annotations),
      Capacity: wanted?.resources?.requests?.storage ?? '<default>',
      'Access Modes': `[${wanted?.accessModes?.join(' ') ?? ''}]`,
    });
}

export function describeCronJob(out: Description, cronJob: Kinds['CronJob']): void {
  const { spec, status } = cronJob;
  const job = spec.jobTemplate.spec;
  const seconds = (count: number | undefined): string | undefined => (count === undefined ? count : `${count}s`);
  out.header(cronJob);
  out.optional({
    Schedule: spec.schedule,
    'Concurrency Policy': spec.concurrencyPolicy,
    Suspend: spec.suspend ? 'True' : 'False',
    'Successful Job History Limit': spec.successfulJobsHistoryLimit,
    'Failed Job History Limit': spec.failedJobsHistoryLimit,
    'Starting Deadline Seconds': seconds(spec.startingDeadlineSeconds) ?? UNSET,
    Selector: job?.selector ? formatSelector(job.selector) : UNSET,
    Parallelism: job?.parallelism ?? UNSET,
    Completions: job?.completions ?? UNSET,
    'Active Deadline Seconds': seconds(job?.activeDeadlineSeconds),
  });
  describeTemplate(out, job?.template);
  out.fields({
    'Last Schedule Time': status.lastScheduleTime ? longTime(status.lastScheduleTime) : UNSET,
    'Active Jobs': '<none>',
  });
}
