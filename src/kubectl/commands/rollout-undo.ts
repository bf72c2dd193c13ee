import { equal } from '../../base/json';
import { LAST_APPLIED } from '../../cluster/api/fields/apply';
import { StatusError } from '../../cluster/api/types';
import { quote } from '../../cluster/go-format';
import { isKind, type core, type DaemonSet, type Deployment } from '../../cluster/types';
import type { Command } from '../command';
import { describePodTemplate } from '../describe/pod-template';
import { KubectlError, throwAll } from '../errors';
import { PRINT_FLAGS } from '../printers/print';
import { unsupportedKind } from '../writing/objects';
import { findWorkloads, hasRevisions, revisionsOf, type Revision } from '../writing/revisions';
import { FILE_FLAGS, Writer } from '../writing/writer';

export const rolloutUndo: Command = {
  path: 'rollout undo',
  flags: [...FILE_FLAGS, ...PRINT_FLAGS, 'dry-run', 'selector', 'to-revision'],
  async run(call) {
    const writer = new Writer(call);
    const { objects, errors } = await findWorkloads(call);
    const failures = await writer.each(objects, (workload) => {
      if (!hasRevisions(workload)) throw unsupportedKind(call, workload, 'rollbacker', 'rollbacker');
      writer.print(workload, rollBack(writer, workload, call.flags.int('to-revision')));
    });
    throwAll([...errors, ...failures]);
  },
};

/** Revision 0 means the one before the latest. Returns the words that kubectl prints for the result. */
function rollBack(writer: Writer, workload: DaemonSet | Deployment, wanted: number): string {
  const revisions = revisionsOf(writer.call.api, workload);
  const revision = wanted ? revisions.find(({ number }) => number === wanted) : revisions.at(-2);
  const isDaemonSet = workload.kind === 'DaemonSet';
  if (!revision && wanted) throw new KubectlError(`unable to find specified revision ${wanted} in history`);
  if (!revision)
    throw new KubectlError(
      isDaemonSet
        ? 'no last revision to roll back to'
        : `no rollout history found for deployment ${quote(workload.metadata.name)}`,
    );
  if (writer.offline) return (isDaemonSet ? 'will roll back to ' : '') + describePodTemplate(revision.template);
  if ('paused' in workload.spec && workload.spec.paused)
    throw new KubectlError(
      "you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again",
    );
  if (equal(withoutHash(revision.template), withoutHash(workload.spec.template)))
    return `skipped rollback (current template already matches revision ${wanted})`;
  try {
    if (isKind(revision.record, 'ControllerRevision')) writer.patch(workload, 'strategic', revision.record.data);
    else writer.patch(workload, 'json', deploymentPatch(workload, revision));
    return 'rolled back';
  } catch (error) {
    throw error instanceof StatusError
      ? new KubectlError(`failed restoring revision ${wanted}: ${error.message}`)
      : error;
  }
}

function withoutHash(template: core.PodTemplateSpec): core.PodTemplateSpec {
  const { 'pod-template-hash': _hash, ...labels } = template.metadata?.labels ?? {};
  return { ...template, metadata: { ...template.metadata, labels } };
}

/** The revision's annotations come back with its template, except those that track the Deployment itself. */
function deploymentPatch({ metadata }: DaemonSet | Deployment, { record, template }: Revision): object[] {
  const stays = ([key]: [string, string]): boolean =>
    key === LAST_APPLIED || key.startsWith('deployment.kubernetes.io/');
  const annotations = [
    ...Object.entries(metadata.annotations ?? {}).filter(stays),
    ...Object.entries(record.metadata.annotations ?? {}).filter((entry) => !stays(entry)),
  ];
  return [
    { op: 'replace', path: '/spec/template', value: withoutHash(template) },
    { op: 'add', path: '/metadata/annotations', value: Object.fromEntries(annotations) },
  ];
}
