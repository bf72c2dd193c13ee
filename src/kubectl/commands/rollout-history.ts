import type { core } from '../../cluster/types';
import type { Command } from '../command';
import { describePodTemplate } from '../describe/pod-template';
import { KubectlError, throwAll } from '../errors';
import { alignTabs } from '../printers/columns';
import { outputFormat, PRINT_FLAGS } from '../printers/print';
import { unsupportedKind } from '../writing/objects';
import { findWorkloads, hasRevisions, revisionsOf, type Revision } from '../writing/revisions';
import { CHANGE_CAUSE, FILE_FLAGS, Writer } from '../writing/writer';

export const rolloutHistory: Command = {
  path: 'rollout history',
  flags: [...FILE_FLAGS, ...PRINT_FLAGS, 'revision', 'selector'],
  async run(call) {
    const writer = new Writer(call);
    const wanted = call.flags.int('revision');
    const { objects, errors } = await findWorkloads(call);
    const failures = await writer.each(objects, (workload) => {
      if (!hasRevisions(workload)) throw unsupportedKind(call, workload, 'history', 'history viewer');
      const all = revisionsOf(call.api, workload);
      const revisions = all.filter(({ number }) => !wanted || number === wanted);
      if (all.length > 0 && revisions.length === 0) throw new KubectlError('unable to find the specified revision');
      if (outputFormat(call)) return revisions.forEach(({ object }) => writer.print(object, ''));
      writer.print(workload, `${wanted ? `with revision #${wanted}` : ''}\n${summary(revisions, wanted)}`);
    });
    throwAll([...errors, ...failures]);
  },
};

function summary(revisions: Revision[], wanted: number): string {
  const [first] = revisions;
  if (!first) return 'No rollout history found.';
  if (wanted) return describePodTemplate(shownTemplate(first));
  return alignTabs(
    `REVISION\tCHANGE-CAUSE\n${revisions.map(({ number, cause }) => `${number}\t${cause || '<none>'}\n`).join('')}`,
  );
}

/** A Deployment's revision shows its change cause among the Pod's annotations. */
function shownTemplate({ record, template, cause }: Revision): core.PodTemplateSpec {
  if (!cause || record.kind !== 'ReplicaSet') return template;
  return {
    ...template,
    metadata: { ...template.metadata, annotations: { ...template.metadata?.annotations, [CHANGE_CAUSE]: cause } },
  };
}
