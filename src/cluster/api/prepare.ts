import { equal } from '../../base/json';
import { timestamp, type KubeObject } from '../types';
import { decode } from './decode';
import { descriptorOf } from './kinds';
import type { Request } from './request';
import { fieldOf } from './schema';
import type { ServerMetadata } from './types';

type Parts = Omit<KubeObject, 'metadata'> & { metadata: ServerMetadata; spec?: unknown; status?: unknown };

/** Sets what the server decides about a new object, whatever the request said. */
export function prepareForCreate({ object, resource: { kind, custom }, store }: Request<Parts>): void {
  const { metadata } = object;
  const descriptor = descriptorOf(kind);
  metadata.creationTimestamp = timestamp(store.world.now);
  delete metadata.deletionTimestamp;
  delete metadata.deletionGracePeriodSeconds;
  if (descriptor.generation) metadata.generation = 1;
  const status = fieldOf(kind, 'status');
  if (custom?.subresources?.status) delete object.status;
  else if (status && !custom) object.status = decode(status.type, descriptor.initialStatus?.(object) ?? {}).value;
  descriptor.prepareForCreate?.(object, store);
}

/** Puts back what an update may not change, and raises the generation if the update calls for it. */
export function prepareForUpdate({ object, resource: { kind, custom }, store }: Request<Parts>, old: Parts): void {
  const descriptor = descriptorOf(kind);
  if (custom ? custom.subresources?.status : old.status) object.status = old.status;
  descriptor.prepareForUpdate?.(object, old, store);
  const { generation = 'nothing' } = descriptor;
  if (generation === 'nothing') return;
  const counted = ({ metadata, apiVersion: _version, status, ...rest }: Parts): unknown => [
    rest,
    custom && status,
    generation !== 'spec' && metadata.annotations,
  ];
  if (!equal(counted(object), counted(old))) object.metadata.generation = (old.metadata.generation ?? 0) + 1;
}
