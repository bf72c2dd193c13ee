// What `kubectl debug` sends to the server: a Pod for a node, a copy of a Pod, or an ephemeral container.

import { clone } from '../../base/json';
import { randomSuffix } from '../../cluster/api/identity';
import { strategicMerge } from '../../cluster/api/patch';
import { allContainers } from '../../cluster/api/pod-resources';
import type { core, Node, Pod } from '../../cluster/types';
import type { Invocation } from '../command';
import { KubectlError } from '../errors';
import type { Generated } from '../writing/generate';
import type { DebugOptions } from './options';

const HOST_ROOT = 'host-root';

function say({ flags, proc }: Invocation, text: string): void {
  if (!flags.bool('quiet')) proc.stdout.write(`${text}\n`);
}

function containerName(call: Invocation): string {
  if (call.flags.string('container')) return call.flags.string('container');
  const name = `debugger-${randomSuffix(call.server.random)}`;
  say(call, `Defaulting debug container name to ${name}.`);
  return name;
}

/** A container with the flags, the profile and `--custom` laid over it, in that order. */
function forDebugging(
  { flags }: Invocation,
  { command, custom, env, profile }: DebugOptions,
  base: core.Container,
  onNode = false,
): core.Container {
  const container = clone({
    ...base,
    ...(command.length > 0 && (flags.bool('arguments-only') ? { args: command } : { command, args: undefined })),
    ...(env.length > 0 && { env }),
    image: flags.string('image') || base.image,
    imagePullPolicy: flags.string('image-pull-policy') || base.imagePullPolicy,
    stdin: flags.bool('stdin'),
    tty: flags.bool('tty'),
    securityContext: profile.secure(base.securityContext, onNode),
  });
  return custom ? strategicMerge('Container', container, custom) : container;
}

function warnOfNonRoot({ proc }: Invocation, { spec }: Pod, { securityContext }: core.Container): void {
  const { runAsUser, privileged, capabilities } = securityContext ?? {};
  if (spec.securityContext?.runAsUser && runAsUser !== 0 && (privileged || capabilities?.add?.length))
    proc.stderr.write(
      'Warning: Non-root user is configured for the entire target Pod, and some capabilities granted by debug profile may not work. Please consider using "--custom" with a custom profile that specifies "securityContext.runAsUser: 0".\n',
    );
}

export function ephemeralContainer(call: Invocation, options: DebugOptions, pod: Pod): core.EphemeralContainer {
  const container = forDebugging(call, options, { name: containerName(call) });
  warnOfNonRoot(call, pod, container);
  const targetContainerName = call.flags.string('target');
  return { ...container, ...(targetContainerName && { targetContainerName }) };
}

export function nodeDebugger(call: Invocation, options: DebugOptions, node: Node): [Generated, container: string] {
  const { hostNamespaces, hostRoot } = options.profile;
  const nodeName = node.metadata.name;
  const container = call.flags.string('container') || 'debugger';
  const name = `node-debugger-${nodeName}-${randomSuffix(call.server.random)}`;
  say(call, `Creating debugging pod ${name} with container ${container} on node ${nodeName}.`);
  const base = { name: container, ...(hostRoot && { volumeMounts: [{ name: HOST_ROOT, mountPath: '/host' }] }) };
  const spec: core.PodSpec = {
    containers: [forDebugging(call, options, base, true)],
    nodeName,
    restartPolicy: 'Never',
    tolerations: [{ operator: 'Exists' }],
    ...(hostNamespaces && { hostIPC: true, hostNetwork: true, hostPID: true }),
    ...(hostRoot && { volumes: [{ name: HOST_ROOT, hostPath: { path: '/' } }] }),
  };
  const metadata = { name, namespace: call.namespace, labels: { 'app.kubernetes.io/managed-by': 'kubectl-debug' } };
  return [{ apiVersion: 'v1', kind: 'Pod', metadata, spec }, container];
}

/** A copy that only has other images has no debugging container, and no profile is applied to it. */
export function podCopy(call: Invocation, options: DebugOptions, pod: Pod): [Generated, container?: string] {
  const { flags } = call;
  const { images, profile } = options;
  const { ephemeralContainers: _ephemeral, ...spec } = clone(pod.spec);
  const { namespace, labels, annotations } = pod.metadata;
  const metadata = { name: flags.string('copy-to'), namespace, labels, annotations };
  const copy = { apiVersion: 'v1', kind: 'Pod', metadata, spec };
  if (flags.has('share-processes')) spec.shareProcessNamespace = flags.bool('share-processes');
  if (!flags.bool('same-node')) delete spec.nodeName;
  for (const each of spec.containers) each.image = images.get(each.name) ?? images.get('*') ?? each.image;

  const existing = allContainers(spec).find(({ name }) => name === flags.string('container'));
  if (!existing && !flags.string('image')) {
    if (images.size > 0) return [clone(copy)];
    throw new KubectlError('you must specify image when creating new container');
  }
  const container = forDebugging(call, options, existing ?? { name: containerName(call) });
  const replaced = (each: core.Container): core.Container => (each === existing ? container : each);
  spec.containers = existing ? spec.containers.map(replaced) : [...spec.containers, container];
  spec.initContainers = spec.initContainers?.map(replaced);
  if (profile.plainCopy || !flags.bool('keep-labels')) delete metadata.labels;
  if (!profile.plainCopy) {
    if (!flags.bool('keep-annotations')) delete metadata.annotations;
    if (!flags.bool('keep-init-containers')) delete spec.initContainers;
    for (const probe of ['liveness', 'readiness', 'startup'] as const)
      if (!flags.bool(`keep-${probe}`)) for (const each of spec.containers) delete each[`${probe}Probe`];
    spec.shareProcessNamespace ??= true;
  }
  warnOfNonRoot(call, pod, container);
  return [clone(copy), container.name];
}
