import { aggregate, quote } from '../go-format';
import { keyOf, plainKind, type KubeObject } from '../types';
import { StatusError, type Resource, type StatusCause } from './types';

/** `daemonsets.apps`, as the server's messages name a resource. */
export function qualifiedPlural({ plural, group }: Resource): string {
  return group ? `${plural}.${group}` : plural;
}

function about(resource: Resource, name: string, code: number, reason: string, ending: string): StatusError {
  const details = { kind: resource.plural, group: resource.group, name };
  return new StatusError(code, reason, `${qualifiedPlural(resource)} ${quote(name)} ${ending}`, details);
}

export function notFound(resource: Resource, name: string): StatusError {
  return about(resource, name, 404, 'NotFound', 'not found');
}

export function alreadyExists(resource: Resource, name: string, beingDeleted: boolean): StatusError {
  const error = about(resource, name, 409, 'AlreadyExists', 'already exists');
  if (beingDeleted) error.message = `object is being deleted: ${error.message}`;
  return error;
}

export function forbidden(resource: Resource, name: string, why: string): StatusError {
  return about(resource, name, 403, 'Forbidden', `is forbidden: ${why}`);
}

export function conflict(resource: Resource, name: string, why: string): StatusError {
  const message = `Operation cannot be fulfilled on ${qualifiedPlural(resource)} ${quote(name)}: ${why}`;
  return new StatusError(409, 'Conflict', message, { kind: resource.plural, group: resource.group, name });
}

/** Refuses an update whose uid belongs to an earlier object of the same name. */
export function otherUid(resource: Resource, stored: KubeObject, uid: string): StatusError {
  return conflict(
    resource,
    stored.metadata.name,
    `StorageError: invalid object, Code: 4, Key: /registry/${resource.plural}/${keyOf(stored)}, ResourceVersion: 0, AdditionalErrorMsg: Precondition failed: UID in precondition: ${uid}, UID in object meta: ${stored.metadata.uid}`,
  );
}

export function invalid(resource: { kind: string; group: string }, name: string, causes: StatusCause[]): StatusError {
  const [kind, group] = [plainKind(resource.kind), resource.group];
  const reasons = aggregate(causes.map(({ field, message }) => `${field}: ${message}`));
  const message = `${group ? `${kind}.${group}` : kind} ${quote(name)} is invalid: ${reasons}`;
  return new StatusError(422, 'Invalid', message, { kind, group, name, causes });
}

export function badRequest(message: string): StatusError {
  return new StatusError(400, 'BadRequest', message);
}

/** An error that reached the client without a reason. */
export function serverError(message: string): StatusError {
  return new StatusError(500, '', message);
}

/** The server's answer to a patch that does not fit its object. It does not say what the cause was. */
export function rejected(): StatusError {
  return new StatusError(422, 'Invalid', 'the server rejected our request due to an error in our request');
}

/** A custom resource has no merge keys, so it takes no strategic merge patch. */
export function unsupportedPatch(): StatusError {
  const accepted = 'application/json-patch+json, application/merge-patch+json, application/apply-patch+yaml';
  const message = `the body of the request was in an unknown format - accepted media types include: ${accepted}`;
  return new StatusError(415, 'UnsupportedMediaType', message);
}

export function noSuchResource(): StatusError {
  return new StatusError(404, 'NotFound', 'the server could not find the requested resource');
}

export function notSimulated(what: string): StatusError {
  return new StatusError(501, 'NotSimulated', `${what} is not simulated in this lab`);
}

export function limitExceeded(what: string): StatusError {
  return new StatusError(403, 'LimitExceeded', `this lab holds at most ${what}`);
}
