import { equal } from '../../../base/json';
import { sortedEntries } from '../../go-format';
import { isIndexed, isManagedElsewhere } from '../../jobs';
import type { batch, core, Job } from '../../types';
import { internalForm } from '../quoted-objects';
import { matchesSelector } from '../selectors';
import type { Path } from '../validation/errors';
import { validateImmutable, validateSelector } from '../validation/metadata';
import { dnsLabel } from '../validation/names';
import { validateTemplate } from '../validation/pod-spec';
import type { Kind } from './kind';
import { isValid, validateMatch, validateSameSelector, warnOfName, WORKLOAD } from './workload';

const COUNTS = [
  'parallelism',
  'completions',
  'activeDeadlineSeconds',
  'backoffLimit',
  'ttlSecondsAfterFinished',
  'backoffLimitPerIndex',
  'maxFailedIndexes',
] as const;
const ONLY_FOR_INDEXED = ['backoffLimitPerIndex', 'maxFailedIndexes', 'successPolicy'] as const;
const IMMUTABLE = ['completionMode', 'podFailurePolicy', 'backoffLimitPerIndex', 'managedBy', 'successPolicy'] as const;
const WITHOUT_EFFECT = ['podFailurePolicy', ...ONLY_FOR_INDEXED] as const;
const MOST_INDEXED_PARALLELISM = 100_000;

function defaultJob({ metadata, spec }: Job): void {
  if (spec.parallelism === undefined) spec.completions ??= 1;
  spec.parallelism ??= 1;
  spec.backoffLimit ??= spec.backoffLimitPerIndex === undefined ? 6 : 2 ** 31 - 1;
  spec.completionMode ??= 'NonIndexed';
  spec.suspend ??= false;
  spec.manualSelector ??= false;
  spec.podReplacementPolicy ??= spec.podFailurePolicy ? 'Failed' : 'TerminatingOrFailed';
  // The two share one map, as in Kubernetes, so that labels generated for the template appear on the Job too.
  if (spec.template.metadata?.labels) metadata.labels ??= spec.template.metadata.labels;
}

/** The labels that tell this Job's Pods from all others. */
function generatedLabels({ metadata }: Job): Record<string, string> {
  // A Job without a name is refused only later, by validation.
  const [name, uid] = [metadata.name || '', metadata.uid];
  return {
    'controller-uid': uid,
    'job-name': name,
    'batch.kubernetes.io/controller-uid': uid,
    'batch.kubernetes.io/job-name': name,
  };
}

function generateSelector(object: Job): void {
  const { metadata, spec } = object;
  if (spec.manualSelector) return;
  const template = (spec.template.metadata ??= {});
  const labels = Object.fromEntries(sortedEntries({ ...generatedLabels(object), ...template.labels }));
  if (!metadata.labels || metadata.labels === template.labels) metadata.labels = labels;
  template.labels = labels;
  const matchLabels = { 'batch.kubernetes.io/controller-uid': metadata.uid, ...spec.selector?.matchLabels };
  spec.selector = { ...spec.selector, matchLabels };
}

function validateGeneratedSelector(object: Job, path: Path): void {
  const { manualSelector, selector, template } = object.spec;
  if (manualSelector || !selector) return;
  const expected = generatedLabels(object);
  for (const [key, value] of Object.entries(expected)) {
    const [labels, at] = [template.metadata?.labels, path.child('template.metadata.labels').at(key)];
    if (labels?.[key] === undefined) at.required(`must be '${value}'`);
    else if (labels[key] !== value) at.invalid(labels, `must be '${value}'`);
  }
  if (isValid(selector) && !matchesSelector(selector, expected))
    path.child('selector').invalid(internalForm('LabelSelector', selector), '`selector` not auto-generated');
}

function validateCompletionMode(spec: batch.JobSpec, path: Path): void {
  path.child('completionMode').oneOf(spec.completionMode, ['NonIndexed', 'Indexed']);
  if (spec.completionMode === 'NonIndexed')
    for (const field of ONLY_FOR_INDEXED)
      if (spec[field] !== undefined) path.child(field).invalid(spec[field], 'requires indexed completion mode');
  if (spec.completionMode !== 'Indexed') return;
  if (spec.completions === undefined) path.child('completions').required('when completion mode is Indexed');
  if ((spec.parallelism ?? 0) > MOST_INDEXED_PARALLELISM)
    path
      .child('parallelism')
      .invalid(
        spec.parallelism,
        `must be less than or equal to ${MOST_INDEXED_PARALLELISM} when completion mode is Indexed`,
      );
}

/** A Job's Pods must be able to end. */
export function validateRestartPolicy({ template, podFailurePolicy }: batch.JobSpec, path: Path): void {
  const policy = template.spec?.restartPolicy;
  if (policy === 'Always') path.required('valid values: "OnFailure", "Never"');
  else path.oneOf(policy, ['OnFailure', 'Never']);
  if (policy === 'OnFailure' && podFailurePolicy)
    path.invalid(policy, 'only "Never" is supported when podFailurePolicy is specified');
}

/** The template without what may still change while a suspended Job has never run: where its Pods will go. */
function withoutPlacement({ metadata, spec }: core.PodTemplateSpec): object {
  const { podAffinity, podAntiAffinity } = spec?.affinity ?? {};
  const affinity = { podAffinity, podAntiAffinity };
  return {
    metadata: { ...metadata, labels: undefined, annotations: undefined },
    spec: { ...spec, affinity, nodeSelector: undefined, tolerations: undefined, schedulingGates: undefined },
  };
}

function validateUpdate(object: Job, old: Job, path: Path): void {
  const { spec } = object;
  if (!isIndexed(object)) validateImmutable(spec.completions, old.spec.completions, path.child('completions'));
  else if (spec.completions !== old.spec.completions && spec.completions !== spec.parallelism)
    path.child('completions').invalid(spec.completions, 'can only be modified in tandem with spec.parallelism');
  validateSameSelector(spec, old.spec, path);
  const mayMove = old.spec.suspend && !old.status.startTime;
  const [after, before] = [spec.template, old.spec.template].map((each) => (mayMove ? withoutPlacement(each) : each));
  if (!equal(after, before))
    path.child('template').invalid(internalForm('PodTemplateSpec', spec.template), 'field is immutable');
  for (const field of IMMUTABLE) validateImmutable(spec[field], old.spec[field], path.child(field));
}

function validateJob(object: Job, old: Job | undefined, root: Path): void {
  const { metadata, spec } = object;
  const path = root.child('spec');
  validateGeneratedSelector(object, path);
  for (const field of COUNTS) path.child(field).nonNegative(spec[field]);
  if (spec.maxFailedIndexes !== undefined && spec.backoffLimitPerIndex === undefined)
    path.child('backoffLimitPerIndex').required('when maxFailedIndexes is specified');
  validateCompletionMode(spec, path);
  path
    .child('podReplacementPolicy')
    .oneOf(spec.podReplacementPolicy, spec.podFailurePolicy ? ['Failed'] : ['Failed', 'TerminatingOrFailed']);
  validateTemplate(spec.template, path.child('template'));
  validateRestartPolicy(spec, path.child('template.spec.restartPolicy'));
  if (!spec.selector) path.child('selector').required();
  validateSelector(spec.selector, path.child('selector'));
  validateMatch(spec, path);
  const lastHostname = `${metadata.name}-${(spec.completions ?? 0) - 1}`;
  if (isIndexed(object) && (spec.completions ?? 0) > 0 && dnsLabel(lastHostname).length > 0)
    root
      .child('metadata.name')
      .invalid(metadata.name, `will not able to create pod with invalid DNS label: ${lastHostname}`);
  if (old) validateUpdate(object, old, path);
}

function notesOn(object: Job): string[] {
  const notes = WITHOUT_EFFECT.filter((field) => field in object.spec).map(
    (field) => `${field} is stored, but has no effect in this lab.`,
  );
  if (isManagedElsewhere(object))
    notes.push('Nothing will run this Job: the lab has no controller of the name that managedBy gives.');
  return notes;
}

export const job: Kind<Job> = {
  group: 'batch',
  ...WORKLOAD,
  defaults: {
    Job: defaultJob,
    PodFailurePolicyOnPodConditionsPattern: (pattern: { status: string }) => {
      pattern.status ||= 'True';
    },
  },
  prepareForCreate: generateSelector,
  validate: validateJob,
  warnings: (object, old) => warnOfName(object, old, 'Pod names and hostnames'),
  notes: notesOn,
  selectableFields: { 'status.successful': ({ status }) => status.succeeded ?? 0 },
};
