import type { KubeObject } from '../types';
import { forbidden } from './errors';
import type { Store } from './store';
import type { Resource, StatusError } from './types';

/** A create or update on its way through the server. */
export interface Request<T extends KubeObject = KubeObject> {
  readonly store: Store;
  readonly resource: Resource;
  /** The request's own copy, which may be changed in place until it is validated. */
  object: T;
  readonly old: T | undefined;
  /** Controllers' requests collect no warnings, since nobody would read them. */
  readonly warnings: string[] | undefined;
  /** Further writes, made only once the object is stored. */
  readonly followUps: KubeObject[];
}

export function refuse({ resource, object }: Request, why: string): StatusError {
  return forbidden(resource, object.metadata.name || object.metadata.generateName || 'Unknown', why);
}
