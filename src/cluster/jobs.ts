import type { batch, Job } from './types';

/** The Job's condition of that type, if it is true. */
export function jobCondition({ status }: Job, type: string): batch.JobCondition | undefined {
  return status.conditions?.find((condition) => condition.type === type && condition.status === 'True');
}

export function isJobFinished(job: Job): boolean {
  return (jobCondition(job, 'Complete') ?? jobCondition(job, 'Failed')) !== undefined;
}

export function isIndexed({ spec }: Job): boolean {
  return spec.completionMode === 'Indexed';
}

/** Whether `managedBy` hands the Job to some other controller than Kubernetes' own. */
export function isManagedElsewhere({ spec }: Job): boolean {
  return spec.managedBy !== undefined && spec.managedBy !== 'kubernetes.io/job-controller';
}
