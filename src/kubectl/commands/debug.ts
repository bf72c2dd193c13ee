import { clone } from '../../base/json';
import { withOffer } from '../../base/offered-command';
import { shellWord } from '../../base/shell-word';
import { StatusError } from '../../cluster/api/types';
import { isKind, plainKind, type KubeObject, type Pod } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { attachOrPrintLogs, awaitPod } from '../containers/attach';
import { asPodReference, statusOfContainer } from '../containers/pods';
import { readOptions, type DebugOptions } from '../debug/options';
import { ephemeralContainer, nodeDebugger, podCopy } from '../debug/pods';
import { KubectlError, throwAll } from '../errors';
import { findTargets } from '../targets';
import { resourceOf } from '../writing/objects';
import { Writer } from '../writing/writer';

const MANAGER = 'kubectl-debug';

export const debug: Command = {
  path: 'debug',
  flags: [
    'arguments-only',
    'attach',
    'container',
    'copy-to',
    'custom',
    'env',
    'filename',
    'image',
    'image-pull-policy',
    'keep-annotations',
    'keep-init-containers',
    'keep-labels',
    'keep-liveness',
    'keep-readiness',
    'keep-startup',
    'profile',
    'quiet',
    'replace',
    'same-node',
    'set-image',
    'share-processes',
    'stdin',
    'target',
    'tty',
  ],
  async run(call) {
    const options = readOptions(call);
    const { objects, errors } = await findTargets(call, options.names.map(asPodReference));
    throwAll(errors.slice(0, 1));
    for (const object of objects) {
      const [pod, container] = startDebugging(call, options, object);
      if (options.attaches && container)
        await attachOrPrintLogs(call, await awaitStart(call, pod, container), container);
    }
  },
};

function startDebugging(call: Invocation, options: DebugOptions, object: KubeObject): [Pod, container?: string] {
  const writer = new Writer(call);
  const create = (body: object): Pod =>
    writer.send(() => call.api.create<Pod>(body, { ...writer.options, manager: MANAGER })).object;
  if (isKind(object, 'Node')) {
    const [body, container] = nodeDebugger(call, options, object);
    try {
      return [create(body), container];
    } catch (error) {
      if (error instanceof StatusError && error.message.includes('violates PodSecurity')) offerOtherNamespace(call);
      throw error;
    }
  }
  if (!isKind(object, 'Pod')) {
    const { group, version, kind } = resourceOf(call, object);
    call.afterwards(() =>
      call.proc.note('kubectl debug takes one Pod or one node: give the name of a Pod, or node/NAME.'),
    );
    throw new KubectlError(`"${group}/${version}, Kind=${plainKind(kind)}" not supported by debug`);
  }
  if (call.flags.string('copy-to')) {
    const [body, container] = podCopy(call, options, object);
    const copy = create(body);
    const { namespace, name } = object.metadata;
    if (call.flags.bool('replace')) call.api.delete('Pod', namespace, name, { gracePeriodSeconds: 0 });
    return [copy, container];
  }
  const container = ephemeralContainer(call, options, object);
  const { ephemeralContainers: existing = [] } = object.spec;
  // If the name is taken, kubectl adds nothing, and applies the profile to the container that has it.
  const taken = existing.find(({ name }) => name === container.name);
  const securityContext = options.profile.secure(taken?.securityContext, false);
  const added = taken
    ? existing.map((each) => (each === taken ? clone({ ...each, securityContext }) : each))
    : [...existing, container];
  const how = { manager: MANAGER, subresource: 'ephemeralcontainers' } as const;
  return [writer.patch(object, 'merge', { spec: { ephemeralContainers: added } }, how) as Pod, container.name];
}

function offerOtherNamespace(call: Invocation): void {
  const { flags, proc } = call;
  const note = "A node's debugging Pod uses the node's namespaces and files, which this namespace forbids.";
  const again = ['kubectl', '-n', 'kube-system', ...proc.argv.slice(1)].map(shellWord).join(' ');
  call.afterwards(() =>
    proc.note(flags.has('namespace') ? note : withOffer(`${note} kube-system allows them:`, again)),
  );
}

function awaitStart(call: Invocation, pod: Pod, container: string): Promise<Pod> {
  return awaitPod(call, pod, (current) => {
    const { running, terminated, waiting } = statusOfContainer(current, container)?.state ?? {};
    if (waiting?.message && !call.flags.bool('quiet'))
      call.proc.stderr.write(`Warning: container ${container}: ${waiting.message}\n`);
    return Boolean(running ?? terminated);
  });
}
