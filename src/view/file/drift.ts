// How a live object has changed since its file was last applied.
import { equal, isObject, own, type Json, type JsonObject } from '../../base/json';
import { decode, DecodeError } from '../../cluster/api/decode';
import { keepDropped } from '../../cluster/api/dropped-values';
import { TEMPLATE_GENERATION } from '../../cluster/api/kinds/daemonset';
import { LAST_APPLIED } from '../../cluster/api/fields/apply';
import type { KubeObject } from '../../cluster/types';
import { isReportable } from '../../kubectl/errors';
import { lastApplied } from '../../kubectl/manifests/apply';
import type { Manifest } from '../../kubectl/manifests/parse';
import { changesBetween, valueAt, withValueAt, type Change, type Step } from './changes';

const BOOKKEEPING = [LAST_APPLIED, TEMPLATE_GENERATION, 'deployment.kubernetes.io/revision'];
/** Field managers that work from a file, or that are the cluster itself. */
const NOT_BY_HAND = /^(kube-.*|kubelet|kubectl-(create|replace|client-side-apply))$/;

/** The parts of a stored object that a manifest is about. */
export function contentOf(object: object): JsonObject {
  const { status: _status, metadata, ...rest } = object as JsonObject;
  const { labels = {}, annotations } = isObject(metadata) ? metadata : {};
  const meant = Object.entries(isObject(annotations) ? annotations : {}).filter(([key]) => !BOOKKEEPING.includes(key));
  return { ...rest, metadata: { labels, annotations: Object.fromEntries(meant) } };
}

/** A manifest's content with the server's defaults, so that it compares with a stored object's. */
function asStored(kind: string, manifest: Json | undefined): JsonObject {
  return contentOf(decode<object>(kind, manifest as JsonObject).value);
}

export interface Comparison {
  /** Changes made by other means than the file, to fields that the file has not edited since. */
  drift: Change[];
  /** Whether the file has edits of its own that are not live. */
  edited: boolean;
}

/** Gives nothing for a manifest that the server could not read. */
export function compareWithLive({ object, resource: { kind } }: Manifest, live: KubeObject): Comparison | undefined {
  try {
    const file = asStored(kind, keepDropped(object, live) as unknown as Json);
    const current = contentOf(live);
    const wasApplied = Boolean(live.metadata.annotations?.[LAST_APPLIED]);
    // With no record of the last apply, only the field managers tell a patch from an edit of the file.
    const base = wasApplied ? asStored(kind, lastApplied(live)) : file;
    const drift = changesBetween(kind, base, current).filter(
      ({ path, before, after }) =>
        (after === undefined ? wasApplied : isSetByHand(live, path)) &&
        equal(valueAt(file, path), before) &&
        hasItems(file, path),
    );
    const edits = changesBetween(kind, base, file).filter(({ path, after }) => !equal(valueAt(current, path), after));
    return { drift, edited: !wasApplied || edits.length > 0 };
  } catch (error) {
    if (error instanceof DecodeError || isReportable(error)) return undefined;
    throw error;
  }
}

/** Whether the file still has the containers, volumes and so on that the path leads through. */
function hasItems(file: Json, path: Step[]): boolean {
  return path.slice(0, -1).every((step, depth) => typeof step !== 'object' || valueAt(file, path.slice(0, depth + 1)));
}

/** Whether a command such as `kubectl patch` set the field, rather than Apply or the cluster itself. */
function isSetByHand({ metadata }: KubeObject, path: Step[]): boolean {
  return (metadata.managedFields ?? []).some(
    ({ manager = '', operation, fieldsV1 }) =>
      operation === 'Update' && !NOT_BY_HAND.test(manager) && owns(fieldsV1 as Json, path),
  );
}

function owns(fields: Json | undefined, [step, ...rest]: Step[]): boolean {
  if (!isObject(fields)) return false;
  const names = Object.keys(fields);
  if (step === undefined || names.length === 0) return true;
  if (typeof step !== 'object') return owns(own(fields, `f:${step}`), rest);
  const isItem = (name: string): boolean =>
    name.startsWith('k:') && valueAt(JSON.parse(name.slice(2)) as Json, [step.key]) === step.value;
  return names.some((name) => isItem(name) && owns(fields[name], rest));
}

/** The manifest with the drift brought in, less whatever the server would fill in by itself. */
export function withDrift(kind: string, manifest: Json, drift: Change[]): Json {
  let result: Json | undefined = manifest;
  for (const { path, after } of drift)
    result = after === undefined ? without(result, path) : withValueAt(result, path, after);
  const meaning = asStored(kind, result);
  for (const path of drift.flatMap(({ path, after }) => pathsIn(after, path))) {
    if (valueAt(manifest, path) !== undefined) continue;
    const shorter = withValueAt(result, path, undefined);
    if (equal(asStored(kind, shorter), meaning)) result = shorter;
  }
  return result ?? manifest;
}

/** Removes a value, and the maps and lists that it leaves empty. */
function without(root: Json | undefined, path: Step[]): Json | undefined {
  if (valueAt(root, path) === undefined) return root;
  const result = withValueAt(root, path, undefined);
  const parent = valueAt(result, path.slice(0, -1));
  return path.length > 1 && parent && Object.keys(parent).length === 0 ? without(result, path.slice(0, -1)) : result;
}

/** The paths of a value's named fields, innermost first. */
function pathsIn(value: Json | undefined, path: Step[]): Step[][] {
  const parts: [Step, Json][] = Array.isArray(value)
    ? [...value.entries()]
    : isObject(value)
      ? Object.entries(value)
      : [];
  const inner = parts.flatMap(([step, part]) => pathsIn(part, [...path, step]));
  return typeof path.at(-1) === 'string' && value !== undefined ? [...inner, path] : inner;
}
