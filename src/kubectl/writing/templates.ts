import { clone } from '../../base/json';
import { decode, DecodeError } from '../../cluster/api/decode';
import { templateOf } from '../../cluster/api/kinds';
import { threeWayPatch } from '../../cluster/api/patch/three-way';
import { structOf } from '../../cluster/api/schema';
import { StatusError } from '../../cluster/api/types';
import type { core, KubeObject } from '../../cluster/types';
import type { Invocation } from '../command';
import { KubectlError } from '../errors';
import type { ManifestObject } from '../manifests/parse';
import { goStruct, pluralName } from './objects';
import { FILE_FLAGS, WRITE_FLAGS, type Writer } from './writer';

export const SET_FLAGS = [...FILE_FLAGS, ...WRITE_FLAGS, 'all', 'local', 'record', 'selector'];

export function podSpecOf(call: Invocation, object: ManifestObject): core.PodSpec {
  // kubectl changes Pods and workloads, but not a PodTemplate.
  const found = object.kind === 'PodTemplate' ? undefined : templateOf(object as KubeObject)?.template.spec;
  if (found) return found;
  throw new KubectlError(
    `error: ${pluralName(call, object)} the object is not a pod or does not have a pod template: ${goStruct(object)}`,
  );
}

/** The object as kubectl's own types would write it: without unknown fields, and with the empty ones that they keep. */
export function typed<T extends ManifestObject>(object: T): T {
  if (!structOf(object.kind))
    throw new KubectlError(`no kind "${object.kind}" is registered for version "${object.apiVersion}"`);
  try {
    return decode<T>(object.kind, object, { defaults: false }).value;
  } catch (error) {
    throw error instanceof DecodeError ? new KubectlError(error.message) : error;
  }
}

export interface Change {
  operation: string;
  /** What kubectl puts before the server's refusal. */
  failure: string;
  /** Changes a copy of the object in place. */
  edit(object: ManifestObject): void;
  /** Called in place of the request if the edit changed nothing. */
  unchanged?(): void;
}

/** Sends the difference that an edit makes as a strategic merge patch. */
export function sendChange(writer: Writer, given: ManifestObject, change: Change): void {
  const object = writer.call.flags.bool('local') ? typed(given) : given;
  const edited = clone(writer.recorded(object));
  change.edit(edited);
  const patch = threeWayPatch(object.kind, object, edited, object);
  if (Object.keys(patch).length === 0 && change.unchanged) return change.unchanged();
  try {
    writer.print(writer.offline ? edited : writer.patch(object, 'strategic', patch), change.operation);
  } catch (error) {
    throw error instanceof StatusError ? new KubectlError(change.failure + error.message) : error;
  }
}

/** kubectl says nothing about a change that is already there. */
export function noteUnchanged({ call }: Writer, object: ManifestObject): void {
  call.proc.note(`${pluralName(call, object)} already has these values, so nothing changed.`);
}
