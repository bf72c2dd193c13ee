import { quote } from '../../cluster/go-format';
import { imageNameError } from '../../cluster/nodes/images/reference';
import type { core, KubeObject, Pod } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { KubectlError, UsageError } from '../errors';
import { attachToNewPod } from '../containers/attach';
import { deleteObject } from '../writing/deletion';
import { createGenerated, GENERATOR_FLAGS, type Generated } from '../writing/generate';
import { withOverrides } from '../writing/overrides';
import { parseLabelList, parsePort, splitPair } from '../writing/pairs';
import { Writer } from '../writing/writer';

export const run: Command = {
  path: 'run',
  flags: [
    ...GENERATOR_FLAGS,
    'annotations',
    'attach',
    'command',
    'env',
    'image',
    'image-pull-policy',
    'labels',
    'override-type',
    'overrides',
    'pod-running-timeout',
    'port',
    'privileged',
    'quiet',
    'record',
    'restart',
    'rm',
    'stdin',
    'tty',
  ],
  async run(call) {
    const { flags } = call;
    const writer = new Writer(call);
    const attaches = flags.has('attach') ? flags.bool('attach') : flags.bool('stdin');
    checkArguments(writer, attaches);
    const pod = createGenerated(writer, withOverrides(call, buildPod(call)));
    if (!attaches) return writer.print(pod, 'created');
    try {
      await attachToNewPod(call, pod as Pod);
    } finally {
      if (flags.bool('rm') && call.api.byUid((pod as KubeObject).metadata.uid)) deleteObject(writer, pod, {});
    }
  },
};

function checkArguments({ call, dryRun }: Writer, attaches: boolean): void {
  const { flags } = call;
  const [image, restart, pullPolicy] = [
    flags.string('image'),
    flags.string('restart'),
    flags.string('image-pull-policy'),
  ];
  if (call.args.length === 0 || call.argsBeforeDash === 0) throw new UsageError(call, 'NAME is required for run');
  if (!image) throw new KubectlError('--image is required');
  if (imageNameError(image)) throw new KubectlError(`Invalid image name ${quote(image)}: invalid reference format`);
  if (flags.bool('tty') && !flags.bool('stdin'))
    throw new UsageError(call, '-i/--stdin is required for containers with -t/--tty=true');
  if (!['Always', 'OnFailure', 'Never'].includes(restart))
    throw new UsageError(call, `invalid restart policy: ${restart}`);
  if (flags.bool('rm') && !attaches) throw new UsageError(call, '--rm should only be used for attached containers');
  if (attaches && dryRun !== 'none')
    throw new UsageError(
      call,
      "--dry-run=[server|client] can't be used with attached containers options (--attach, --stdin, or --tty)",
    );
  if (!['', 'Always', 'IfNotPresent', 'Never'].includes(pullPolicy))
    throw new UsageError(call, `invalid image pull policy: ${pullPolicy}`);
}

function buildPod({ args: [name = '', ...words], flags }: Invocation): Generated {
  const pairs = (flag: string, complaint: string): [string, string][] =>
    flags.list(flag).map((word) => {
      if (word.indexOf('=') < 1) throw new KubectlError(`${complaint}: ${word}`);
      return splitPair(word);
    });
  const container: core.Container = {
    name,
    image: flags.string('image'),
    imagePullPolicy: flags.string('image-pull-policy'),
    [flags.bool('command') ? 'command' : 'args']: words,
    env: pairs('env', 'invalid env').map(([key, value]) => ({ name: key, value })),
    ports: flags.string('port') ? [{ containerPort: parsePort(flags.string('port')) }] : [],
    stdin: flags.bool('stdin'),
    stdinOnce: flags.bool('stdin'),
    tty: flags.bool('tty'),
    ...(flags.bool('privileged') && { securityContext: { privileged: true } }),
  };
  const labels = flags.string('labels') ? parseLabelList(flags.string('labels')) : { run: name };
  const annotations = Object.fromEntries(pairs('annotations', 'invalid annotations format'));
  const spec: core.PodSpec = {
    containers: [container],
    dnsPolicy: 'ClusterFirst',
    restartPolicy: flags.string('restart'),
  };
  return { apiVersion: 'v1', kind: 'Pod', metadata: { name, labels, annotations }, spec };
}
