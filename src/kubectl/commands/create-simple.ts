import type { core } from '../../cluster/types';
import type { Command } from '../command';
import { KubectlError } from '../errors';
import { generator } from '../writing/generate';
import { intOrString, parsePort, parseResourceList, parseSelectorFlag } from '../writing/pairs';

const createNamespace = generator({
  path: 'namespace',
  build: (name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } }),
});

const createServiceAccount = generator({
  path: 'serviceaccount',
  failure: 'serviceaccount:',
  build: (name) => ({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name } }),
});

const createDeployment = generator({
  path: 'deployment',
  flags: ['image', 'port', 'replicas'],
  failure: 'deployment:',
  build(name, { args: [, ...command], flags }) {
    const images = flags.list('image');
    if (images.length > 1 && command.length > 0)
      throw new KubectlError('cannot specify multiple --image options and command');
    const ports = flags.int('port') >= 0 ? [{ containerPort: flags.int('port') }] : [];
    const containers = images.map((image, index): core.Container => ({
      name: containerName(image),
      image,
      command,
      ports: index ? [] : ports,
    }));
    const labels = { app: name };
    const spec = {
      replicas: flags.int('replicas'),
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers } },
    };
    return { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name, labels }, spec };
  },
});

/** The last part of the image's path. */
function containerName(image: string): string {
  return image
    .replace(/^.*\//, '')
    .replace(/[:@].*/, '')
    .replace(/[._]/g, '-');
}

const createPriorityClass = generator({
  path: 'priorityclass',
  flags: ['description', 'global-default', 'preemption-policy', 'value'],
  failure: 'priorityclass:',
  build: (name, { flags }) => ({
    apiVersion: 'scheduling.k8s.io/v1',
    kind: 'PriorityClass',
    metadata: { name },
    value: flags.int('value'),
    globalDefault: flags.bool('global-default'),
    description: flags.string('description'),
    preemptionPolicy: flags.string('preemption-policy'),
  }),
});

const createQuota = generator({
  path: 'quota',
  flags: ['hard', 'scopes'],
  failure: 'quota:',
  build(name, { flags }) {
    const hard = flags.string('hard') ? parseResourceList(flags.string('hard')) : {};
    const scopes = flags.string('scopes') ? flags.string('scopes').split(',') : [];
    if (scopes.includes('')) throw new KubectlError('invalid resource quota scope ""');
    return { apiVersion: 'v1', kind: 'ResourceQuota', metadata: { name }, spec: { hard, scopes } };
  },
});

const createDisruptionBudget = generator({
  path: 'poddisruptionbudget',
  flags: ['max-unavailable', 'min-available', 'selector'],
  failure: 'poddisruptionbudgets:',
  build(name, { flags }) {
    const [least, most] = [flags.string('min-available'), flags.string('max-unavailable')];
    if (!flags.string('selector')) throw new KubectlError('a selector must be specified');
    if (!least && !most) throw new KubectlError('one of min-available or max-unavailable must be specified');
    if (least && most) throw new KubectlError('min-available and max-unavailable cannot be both specified');
    if (!/^\d+%?$/.test(least || most))
      throw new KubectlError(`invalid format specified for ${least ? 'min-available' : 'max-unavailable'}`);
    const spec = {
      selector: parseSelectorFlag(flags.string('selector')),
      [least ? 'minAvailable' : 'maxUnavailable']: intOrString(least || most),
    };
    return { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', metadata: { name }, spec };
  },
});

function serviceGenerator(type: 'ClusterIP' | 'LoadBalancer' | 'NodePort', ...ownFlags: string[]): Command {
  return generator({
    path: `service ${type.toLowerCase()}`,
    flags: ['tcp', ...ownFlags],
    failure: `${type} service:`,
    build(name, { flags }) {
      const clusterIP = type === 'ClusterIP' ? flags.string('clusterip') : '';
      const nodePort = type === 'NodePort' ? flags.int('node-port') : 0;
      if (clusterIP !== 'None' && flags.list('tcp').length === 0)
        throw new KubectlError('at least one tcp port specifier must be provided');
      const ports = flags.list('tcp').map((pair): core.ServicePort => {
        const [port = '', target = port] = pair.split(':');
        const numbers = { port: parsePort(port), targetPort: intOrString(target), nodePort };
        return { name: pair.replace(':', '-'), protocol: 'TCP', ...numbers };
      });
      const labels = { app: name };
      const spec = { type, selector: labels, clusterIP, ports };
      return { apiVersion: 'v1', kind: 'Service', metadata: { name, labels }, spec };
    },
  });
}

export const SIMPLE_GENERATORS = [
  createNamespace,
  createServiceAccount,
  createDeployment,
  createPriorityClass,
  createQuota,
  createDisruptionBudget,
  serviceGenerator('ClusterIP', 'clusterip'),
  serviceGenerator('LoadBalancer'),
  serviceGenerator('NodePort', 'node-port'),
];
