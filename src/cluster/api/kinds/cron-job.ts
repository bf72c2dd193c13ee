import type { batch, Kinds } from '../../types';
import { validateTemplate } from '../validation/pod-spec';
import { validateRestartPolicy } from './job';
import { fill, ONLY_STORED, type Kind } from './kind';

export const cronJob: Kind<Kinds['CronJob']> = {
  group: 'batch',
  noEffect: ONLY_STORED,
  defaults: {
    CronJobSpec: fill<batch.CronJobSpec>({
      concurrencyPolicy: 'Allow',
      failedJobsHistoryLimit: 1,
      successfulJobsHistoryLimit: 3,
      suspend: false,
    }),
  },
  generation: 'spec',
  validate({ spec: { schedule, jobTemplate } }, _old, root) {
    const { spec: job = { template: {} } } = jobTemplate;
    const template = root.child('spec.jobTemplate.spec.template');
    if (!schedule) root.child('spec.schedule').required();
    validateTemplate(job.template, template);
    validateRestartPolicy(job, template.child('spec.restartPolicy'));
  },
  podTemplate: ({ spec }) => ({
    template: spec?.jobTemplate?.spec?.template ?? {},
    prefix: 'spec.jobTemplate.spec.template.',
  }),
};
