import type { Invocation } from '../command';
import { KubectlError, throwAll } from '../errors';
import { findTargets } from '../targets';
import { generator } from '../writing/generate';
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
    if (from) return refuseSource(call, from);
    const template = { spec: { containers: [{ name, image, command }], restartPolicy: 'Never' } };
    return { apiVersion: 'batch/v1', kind: 'Job', metadata: { name }, spec: { template } };
  },
});

/** `--from` must name a CronJob. The lab can hold none, so whatever it names is missing or of the wrong kind. */
async function refuseSource(call: Invocation, from: string): Promise<never> {
  const { objects, errors } = await findTargets(call, [from]);
  throwAll(errors);
  const [source, ...others] = objects;
  if (!source || others.length > 0) throw new KubectlError('from must be an existing cronjob');
  throw new KubectlError(`unknown object type ${goStruct(source)}`);
}
