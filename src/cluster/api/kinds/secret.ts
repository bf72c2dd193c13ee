import { own, put } from '../../../base/json';
import { toBytes } from '../../../sh/text/bytes';
import type { Kinds } from '../../types';
import { decodedSize, MAX_BYTES, validateFrozen, validateKeys } from '../validation/config';
import type { Path } from '../validation/errors';
import { validateImmutable } from '../validation/metadata';
import type { Kind } from './kind';

const REQUIRED_KEYS: Record<string, string[]> = {
  'kubernetes.io/tls': ['tls.crt', 'tls.key'],
  'kubernetes.io/dockercfg': ['.dockercfg'],
  'kubernetes.io/dockerconfigjson': ['.dockerconfigjson'],
  'kubernetes.io/ssh-auth': ['ssh-privatekey'],
};

const ACCOUNT_ANNOTATION = 'kubernetes.io/service-account.name';

function validateSecret(secret: Kinds['Secret'], old: Kinds['Secret'] | undefined, root: Path): void {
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

function defaultSecret(secret: Kinds['Secret']): void {
  secret.type ??= 'Opaque';
  for (const [key, text] of Object.entries(secret.stringData ?? {}))
    put((secret.data ??= {}), key, btoa(toBytes(text)));
  delete secret.stringData;
}

export const secret: Kind<Kinds['Secret']> = {
  group: '',
  defaults: {
    Secret: defaultSecret,
  },
  validate: validateSecret,
  selectableFields: { type: ({ type }) => type },
};
