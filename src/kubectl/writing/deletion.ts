import type { DeleteOptions } from '../../cluster/api/types';
import { kindOf, type KubeObject } from '../../cluster/types';
import type { Invocation } from '../command';
import { KubectlError } from '../errors';
import type { ManifestObject } from '../manifests/parse';
import { qualifiedKind, qualifiedName } from '../resource-names';
import { legacyBoolean, type Writer } from './writer';

export const DELETION_FLAGS = ['cascade', 'force', 'grace-period', 'timeout', 'wait'];

/** What `--cascade` and `--grace-period` ask of the server. */
export function deleteOptionsOf(call: Invocation, gracePeriod = call.flags.int('grace-period')): DeleteOptions {
  return { propagationPolicy: propagationOf(call), gracePeriodSeconds: gracePeriod < 0 ? undefined : gracePeriod };
}

function propagationOf(call: Invocation): DeleteOptions['propagationPolicy'] {
  const value = call.flags.string('cascade');
  if (value === 'background') return 'Background';
  if (value === 'foreground') return 'Foreground';
  if (value === 'orphan') return 'Orphan';
  const cascades = legacyBoolean(value);
  if (cascades === undefined)
    throw new KubectlError(`invalid cascade value (${value}). Must be "background", "foreground", or "orphan"`);
  const meaning = cascades ? 'background' : 'orphan';
  call.proc.stderr.write(
    `warning: --cascade=${value} is deprecated (boolean value) and can be replaced with --cascade=${meaning}.\n`,
  );
  return cascades ? 'Background' : 'Orphan';
}

/** Deletes an object and says so. Gives its last state, or nothing if the server was not asked. */
export function deleteObject(writer: Writer, object: ManifestObject, options: DeleteOptions): KubeObject | undefined {
  const { api, flags, proc } = writer.call;
  const { namespace, name = '' } = object.metadata;
  if (!name) throw new KubectlError('resource name may not be empty');
  const deleted = writer.offline
    ? undefined
    : api.delete(kindOf(object), namespace, name, { ...options, dryRun: writer.options.dryRun });
  const operation = `${options.gracePeriodSeconds === 0 ? 'force ' : ''}deleted${namespace ? ` from ${namespace} namespace` : ''}`;
  if (flags.string('output') === 'name') proc.stdout.write(`${qualifiedName(object)}\n`);
  else if (!flags.bool('quiet'))
    proc.stdout.write(`${qualifiedKind(object)} "${name}" ${operation}${writer.dryRunSuffix}\n`);
  return deleted;
}
