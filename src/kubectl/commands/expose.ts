import { descriptorOf } from '../../cluster/api/kinds';
import { isKind, kindOf, type core, type KubeObject } from '../../cluster/types';
import type { Command, Flags, Invocation } from '../command';
import { KubectlError, throwAll } from '../errors';
import { findTargets } from '../targets';
import { createGenerated, GENERATOR_FLAGS, type Generated } from '../writing/generate';
import { groupKind } from '../writing/objects';
import { withOverrides } from '../writing/overrides';
import { intOrString, parseLabelList, parsePort } from '../writing/pairs';
import { podSpecOf } from '../writing/templates';
import { FILE_FLAGS, Writer } from '../writing/writer';

export const expose: Command = {
  path: 'expose',
  flags: [
    ...GENERATOR_FLAGS,
    ...FILE_FLAGS,
    'cluster-ip',
    'external-ip',
    'labels',
    'name',
    'override-type',
    'overrides',
    'port',
    'protocol',
    'record',
    'selector',
    'session-affinity',
    'target-port',
    'type',
  ],
  async run(call) {
    const writer = new Writer(call);
    const { objects, errors } = await findTargets(withoutSelector(call));
    const failures = await writer.each(objects, (object) => {
      if (!descriptorOf(kindOf(object)).exposable) throw new KubectlError(`cannot expose a ${groupKind(object)}`);
      writer.print(createGenerated(writer, withOverrides(call, buildService(call, object))), 'exposed');
    });
    throwAll([...errors, ...failures]);
  },
};

/** Here `--selector` is the Service's own, and picks no objects. */
function withoutSelector(call: Invocation): Invocation {
  const flags = Object.create(call.flags) as Flags;
  flags.string = (name) => (name === 'selector' ? '' : call.flags.string(name));
  return { ...call, flags };
}

function buildService(call: Invocation, object: KubeObject): Generated {
  const { flags } = call;
  const selector = flags.string('selector') ? parseLabelList(flags.string('selector')) : selectorOf(object);
  const ports = portsOf(call, object);
  if (ports.length === 0 && flags.string('cluster-ip') !== 'None')
    throw new KubectlError("couldn't find port via --port flag or introspection");
  const sessionAffinity = flags.string('session-affinity');
  if (!['', 'None', 'ClientIP'].includes(sessionAffinity))
    throw new KubectlError(`unknown session affinity: ${sessionAffinity}`);
  const name = flags.string('name') || object.metadata.name.slice(0, 63);
  const labels = flags.string('labels') ? parseLabelList(flags.string('labels')) : object.metadata.labels;
  const externalIPs = flags.string('external-ip') ? [flags.string('external-ip')] : [];
  const spec: core.ServiceSpec = {
    selector,
    ports,
    sessionAffinity,
    externalIPs,
    type: flags.string('type'),
    clusterIP: flags.string('cluster-ip'),
  };
  return { apiVersion: 'v1', kind: 'Service', metadata: { name, labels }, spec };
}

function selectorOf(object: KubeObject): Record<string, string> {
  const workload = descriptorOf(kindOf(object)).podSelector?.(object);
  const labels = isKind(object, 'Service')
    ? object.spec.selector
    : workload
      ? workload.matchLabels
      : object.metadata.labels;
  if (labels && !workload?.matchExpressions) return labels;
  const why = workload
    ? "couldn't convert expressions to map-based selector format"
    : object.kind === 'Pod'
      ? 'the pod has no labels and cannot be exposed'
      : 'the service has no pod selector set';
  throw new KubectlError(`couldn't retrieve selectors via --selector flag or introspection: ${why}`);
}

/** The ports of `--port`, or else all that the object declares. */
function portsOf(call: Invocation, object: KubeObject): core.ServicePort[] {
  const { flags } = call;
  const declared = isKind(object, 'Service')
    ? (object.spec.ports ?? [])
    : podSpecOf(call, object).containers.flatMap(({ ports = [] }) =>
        ports.map(({ containerPort, protocol }) => ({ port: containerPort, protocol })),
      );
  const numbers = flags.string('port')
    ? flags.string('port').split(',').map(parsePort)
    : [...new Set(declared.map(({ port }) => port))];
  return numbers.map((port, index) => ({
    name: numbers.length > 1 ? `port-${index + 1}` : '',
    port,
    protocol: flags.string('protocol') || (declared.find((entry) => entry.port === port)?.protocol ?? 'TCP'),
    targetPort: flags.string('target-port') ? intOrString(flags.string('target-port')) : port,
  }));
}
