import type { core } from '../../types';
import type { Path } from './errors';
import { configKey, dnsSubdomain, envName, qualifiedName } from './names';

const IDENTITY = ['metadata.name', 'metadata.namespace', 'metadata.uid'];
const ENV_FIELDS = [
  ...IDENTITY,
  'spec.nodeName',
  'spec.serviceAccountName',
  'status.hostIP',
  'status.hostIPs',
  'status.podIP',
  'status.podIPs',
];
export const VOLUME_FIELDS = ['metadata.annotations', 'metadata.labels', ...IDENTITY];
const KNOWN_FIELDS = [...ENV_FIELDS, ...VOLUME_FIELDS, 'spec.restartPolicy', 'spec.schedulerName', 'status.phase'];
const RESOURCE_FIELDS = ['limits', 'requests'].flatMap((side) =>
  ['cpu', 'ephemeral-storage', 'memory'].map((name) => `${side}.${name}`),
);
const BYTE_DIVISORS = ['1', '1k', '1M', '1G', '1T', '1P', '1E', '1Ki', '1Mi', '1Gi', '1Ti', '1Pi', '1Ei'];
const ONLY_ONE = 'may not have more than one field specified at a time';

export function validateFieldRef(
  { apiVersion, fieldPath }: core.ObjectFieldSelector,
  supported: string[],
  path: Path,
): void {
  const at = path.child('fieldPath');
  const unconvertible = (why: string): void => at.invalid(fieldPath, `error converting fieldPath: ${why}`);
  const [, map, key] = /^(.+?)\['(.*)'\]$/.exec(fieldPath) ?? [];
  if (!fieldPath) at.required();
  else if (apiVersion !== 'v1') unconvertible(`unsupported pod version: ${apiVersion}`);
  else if (map === 'metadata.labels') path.follows(key, qualifiedName);
  else if (map === 'metadata.annotations') path.follows(key, (text) => qualifiedName(text.toLowerCase()));
  else if (map) unconvertible(`field label does not support subscript: ${fieldPath}`);
  else if (!KNOWN_FIELDS.includes(fieldPath)) unconvertible(`field label not supported: ${fieldPath}`);
  else at.oneOf(fieldPath, supported);
}

export function validateResourceRef({ resource, divisor = '0' }: core.ResourceFieldSelector, path: Path): void {
  if (!resource) return path.child('resource').required();
  if (!/^(limits|requests)\.hugepages-/.test(resource)) path.child('resource').oneOf(resource, RESOURCE_FIELDS);
  if (divisor === '0' || !RESOURCE_FIELDS.includes(resource)) return;
  const refuse = (values: string, name: string): void =>
    path.child('divisor').invalid(resource, `only divisor's values ${values} are supported with the ${name} resource`);
  if (resource.endsWith('cpu')) {
    if (divisor !== '1' && divisor !== '1m') refuse('1m and 1', 'cpu');
  } else if (!BYTE_DIVISORS.includes(divisor))
    refuse(BYTE_DIVISORS.join(', '), resource.endsWith('memory') ? 'memory' : 'local ephemeral storage');
}

function validateValueFrom({ value, valueFrom: source }: core.EnvVar, path: Path): void {
  if (!source) return;
  if (source.fieldRef) validateFieldRef(source.fieldRef, ENV_FIELDS, path.child('fieldRef'));
  if (source.resourceFieldRef) validateResourceRef(source.resourceFieldRef, path.child('resourceFieldRef'));
  for (const field of ['configMapKeyRef', 'secretKeyRef'] as const) {
    const reference = source[field];
    if (!reference) continue;
    path.child(`${field}.name`).follows(reference.name ?? '', dnsSubdomain);
    path.child(`${field}.key`).named(reference.key, configKey);
  }
  const sources = Object.keys(source).length;
  if (sources === 0)
    path.invalid('', 'must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`');
  else if (value) path.invalid('', 'may not be specified when `value` is not empty');
  else if (sources > 1) path.invalid('', ONLY_ONE);
}

export function validateEnv({ env, envFrom }: core.Container, path: Path): void {
  path.child('env').each(env, (variable, at) => {
    at.child('name').named(variable.name, envName);
    validateValueFrom(variable, at.child('valueFrom'));
  });
  const list = path.child('envFrom');
  list.each(envFrom, (source, at) => {
    at.child('prefix').follows(source.prefix, envName);
    const stated = (['configMapRef', 'secretRef'] as const).filter((field) => source[field]);
    for (const field of stated) at.child(`${field}.name`).named(source[field]?.name, dnsSubdomain);
    if (stated.length !== 1)
      list.invalid('', stated.length > 1 ? ONLY_ONE : 'must specify one of: `configMapRef` or `secretRef`');
  });
}
