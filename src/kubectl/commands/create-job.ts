import { isKind } from '../../cluster/types';
import type { Invocation } from '../command';
import { KubectlError, throwAll } from '../errors';
import { findTargets } from '../targets';
import { generator, type Generated } from '../writing/generate';
import { goStruct } from '../writing/objects';

export const createJob = generator({
  path: 'job',
  flags: ['from', 'image'],
  failure: 'job:',
  build(name, call) {
    const [, ...command] = call.args;
    const [image, from] = [call.flags.string('image'), call.flags.string('from')];
    if (!image === !from) throw new KubectlError('either --image or --from must be specified');
    if (from && command.length > 0) throw new KubectlError('cannot specify --from and command');
    if (from) return fromCronJob(call, name, from);
    const template = { spec: { containers: [{ name, image, command }], restartPolicy: 'Never' } };
    return { apiVersion: 'batch/v1', kind: 'Job', metadata: { name }, spec: { template } };
  },
});

async function fromCronJob(call: Invocation, name: string, from: string): Promise<Generated> {
  const { objects, errors } = await findTargets(call, [from]);
  throwAll(errors);
  const [source, ...others] = objects;
  if (!source || others.length > 0) throw new KubectlError('from must be an existing cronjob');
  if (!isKind(source, 'CronJob')) throw new KubectlError(`unknown object type ${goStruct(source)}`);
  const { metadata: { labels, annotations } = {}, spec } = source.spec.jobTemplate;
  const { apiVersion, kind, metadata: owner } = source;
  const metadata = {
    name,
    labels,
    annotations: { 'cronjob.kubernetes.io/instantiate': 'manual', ...annotations },
    ownerReferences: [{ apiVersion, kind, name: owner.name, uid: owner.uid, controller: true }],
  };
  return { apiVersion, kind: 'Job', metadata, spec };
}
