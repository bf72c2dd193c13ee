import { byText, isObject, type Json, type JsonObject } from '../../../base/json';
import { aggregate, quote, toJson } from '../../go-format';
import { kindOf, type KubeObject } from '../../types';
import { serverError } from '../errors';
import { mergePatch } from '../patch/merge';
import type { Field } from '../schema';
import { StatusError } from '../types';
import { checkConfiguration } from './check';
import {
  formatPaths,
  intersect,
  isMember,
  partsOf,
  statedPaths,
  subtract,
  union,
  type FieldSet,
  type Part,
} from './field-set';
import { compare, fieldsOf, isWriter, ownable, reassign, type Entry, type Writer } from './managed-fields';

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

function assemble(like: Json, parts: [step: string, value: Json][]): Json {
  if (Array.isArray(like)) return parts.map(([, value]) => value);
  return Object.fromEntries(parts.map(([step, value]) => [step.slice(2), value]));
}

function merge(field: Field, live: Json | undefined, applied: Json): Json {
  const [kept, stated] = [partsOf(field, live), partsOf(field, applied)];
  if (!kept || !stated) return applied;
  // Applied items keep their order. An item that is only in the live object stays after the item that it followed.
  const steps = [...stated.keys()];
  let position = 0;
  for (const step of kept.keys()) {
    if (stated.has(step)) position = Math.max(position, steps.indexOf(step) + 1);
    else steps.splice(position++, 0, step);
  }
  return assemble(
    applied,
    steps.map((step) => {
      const [old, part] = [kept.get(step), stated.get(step)];
      return [step, part ? merge(part.field, old?.value, part.value) : (old as Part).value];
    }),
  );
}

/** Removes the fields that this manager applied last time, unless a manager still owns them. */
function prune({ field, value }: Part, previous: FieldSet | undefined, claimed: FieldSet | undefined): Json {
  const parts = previous && partsOf(field, value);
  if (!parts) return value;
  const stays = (step: string): boolean =>
    !previous[step] || (Array.isArray(value) ? isMember(claimed?.[step]) : claimed?.[step] !== undefined);
  const kept = [...parts].filter(([step]) => stays(step));
  return assemble(
    value,
    kept.map(([step, part]) => [step, prune(part, previous[step], claimed?.[step])]),
  );
}

function describeManager({ manager = '', operation, subresource, apiVersion }: Entry): string {
  const through = subresource ? ` with subresource ${quote(subresource)}` : '';
  return `${quote(manager)}${through}${operation === 'Update' ? ` using ${apiVersion}` : ''}`;
}

function refuseConflicts(others: Entry[], changed: FieldSet | undefined): void {
  const conflicts = others
    .map((entry) => ({ who: describeManager(entry), paths: formatPaths(intersect(fieldsOf(entry), changed) ?? {}) }))
    .filter(({ paths }) => paths.length > 0)
    .sort((a, b) => byText(a.who, b.who));
  const causes = conflicts.flatMap(({ who, paths }) =>
    paths.map((field) => ({ field, message: `conflict with ${who}`, reason: 'FieldManagerConflict' })),
  );
  const [first, second] = causes;
  if (!first) return;
  const lines = conflicts.flatMap(({ who, paths }) => [`conflicts with ${who}:`, ...paths.map((path) => `- ${path}`)]);
  const summary = second
    ? `${causes.length} conflicts: ${lines.join('\n')}`
    : `1 conflict: ${first.message}: ${first.field}`;
  throw new StatusError(409, 'Conflict', `Apply failed with ${summary}`, { causes });
}

/** The fields that client-side apply set and nobody changed since. kubectl may take these over. */
function appliedByClient(kind: string, live: KubeObject): FieldSet | undefined {
  let last: unknown;
  try {
    last = JSON.parse(live.metadata.annotations?.[LAST_APPLIED] ?? '');
  } catch {
    return undefined;
  }
  if (!isObject(last)) return undefined;
  const { changed, removed } = compare(kind, last, live, false);
  return subtract(statedPaths({ field: { type: kind }, value: ownable(last) }), union(changed, removed));
}

/** Server-side apply: the merged object, not yet decoded, with its new managedFields. */
export function serverSideApply(
  live: KubeObject,
  configuration: JsonObject,
  writer: Writer,
  force: boolean,
): JsonObject {
  const { kind: plain, metadata } = configuration as unknown as KubeObject;
  const kind = kindOf({ apiVersion: writer.apiVersion, kind: plain });
  const faults = checkConfiguration({ type: kind }, configuration);
  if (faults.length > 0) {
    const [version, group = ''] = writer.apiVersion.split('/').reverse();
    const subject = `${metadata.namespace ?? ''}/${metadata.name}; ${group}/${version}, Kind=${plain}`;
    const reasons = faults.length > 1 ? ['errors:', ...faults].join('\n  ') : aggregate(faults);
    throw serverError(`failed to create typed patch object (${subject}): ${reasons}`);
  }

  const field = { type: kind };
  const withStatus = writer.subresource === 'status';
  const entries = live.metadata.managedFields ?? [];
  const previous = entries.find((entry) => isWriter(entry, writer));
  const others = entries.filter((entry) => entry !== previous);
  const stated = subtract(statedPaths({ field, value: ownable(configuration, withStatus) }), { 'f:metadata': {} });
  const claimed = others.map(fieldsOf).reduce(union, union(stated, { 'f:metadata': {} }));
  const value = merge(field, live as unknown as JsonObject, configuration);
  const merged = prune({ field, value }, fieldsOf(previous), claimed) as JsonObject;

  const { changed, removed } = compare(kind, live, merged, withStatus);
  const fromKubectl = writer.manager === 'kubectl';
  if (!force) refuseConflicts(others, fromKubectl ? subtract(changed, appliedByClient(kind, live)) : changed);
  const time = !changed && !removed && previous?.time ? previous.time : writer.time;
  const managedFields = reassign(entries, { ...writer, time }, stated, union(changed, removed)) ?? null;
  const annotations = fromKubectl &&
    live.metadata.annotations?.[LAST_APPLIED] && {
      [LAST_APPLIED]: `${toJson(configuration)}\n`,
    };
  return mergePatch(merged, { metadata: { managedFields, ...(annotations && { annotations }) } });
}
