import { equal, own } from '../../../base/json';
import type { core } from '../../types';
import type { Path } from './errors';
import { validateImmutable } from './metadata';
import { byteLength, configKey } from './names';

const MAX_BYTES = 1024 * 1024;
const REQUIRED_KEYS: Record<string, string[]> = {
  'kubernetes.io/tls': ['tls.crt', 'tls.key'],
  'kubernetes.io/dockercfg': ['.dockercfg'],
  'kubernetes.io/dockerconfigjson': ['.dockerconfigjson'],
  'kubernetes.io/ssh-auth': ['ssh-privatekey'],
};
const ACCOUNT_ANNOTATION = 'kubernetes.io/service-account.name';

type Freezable = Pick<core.ConfigMap, 'immutable' | 'data' | 'binaryData'>;

function validateFrozen(object: Freezable, old: Freezable | undefined, root: Path): void {
  for (const field of ['immutable', 'data', 'binaryData'] as const)
    if (old?.immutable && !equal(object[field], old[field]))
      root.child(field).forbidden('field is immutable when `immutable` is set');
}

/** Gives the size of the values. */
function validateKeys(data: Record<string, string> | undefined, size: (value: string) => number, path: Path): number {
  for (const key of Object.keys(data ?? {})) path.at(key).follows(key, configKey);
  return Object.values(data ?? {}).reduce((sum, value) => sum + size(value), 0);
}

const decodedSize = (base64: string): number => atob(base64).length;

export function validateConfigMap(map: core.ConfigMap, old: core.ConfigMap | undefined, root: Path): void {
  validateFrozen(map, old, root);
  const size =
    validateKeys(map.data, byteLength, root.child('data')) +
    validateKeys(map.binaryData, decodedSize, root.child('binaryData'));
  for (const key of Object.keys(map.data ?? {}))
    if (own(map.binaryData, key) !== undefined)
      root.child('data').at(key).invalid(key, 'duplicate of key present in binaryData');
  if (size > MAX_BYTES) root.at('').tooLong(MAX_BYTES);
}

export function validateSecret(secret: core.Secret, old: core.Secret | undefined, root: Path): void {
  const data = root.child('data');
  if (old) validateImmutable(secret.type, old.type, root.child('type'));
  validateFrozen(secret, old, root);
  if (validateKeys(secret.data, decodedSize, data) > MAX_BYTES) data.tooLong(MAX_BYTES);
  const missing = (keys: string[] = []): string[] => keys.filter((key) => secret.data?.[key] === undefined);
  for (const key of missing(own(REQUIRED_KEYS, secret.type ?? ''))) data.at(key).required();
  const credentials = missing(['username', 'password']);
  if (secret.type === 'kubernetes.io/basic-auth' && credentials.length === 2)
    for (const key of credentials) data.at(key).required();
  if (secret.type === 'kubernetes.io/service-account-token' && !secret.metadata?.annotations?.[ACCOUNT_ANNOTATION])
    root.child('metadata.annotations').at(ACCOUNT_ANNOTATION).required();
}
