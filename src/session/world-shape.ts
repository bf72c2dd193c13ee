// A link or a save comes from outside, and the engine trusts its tables. These schemas ask only for what it relies on,
// so that a field added later needs no change here.

import { array, nullable, object, optional, tuple, union, z } from 'zod/mini';
import { isObject, own } from '../base/json';
import { decode } from '../cluster/api/decode';
import { keyOf, type KubeObject } from '../cluster/types';
import type { WorldSnapshot } from '../cluster/world';

const text = z.string();
/** JSON writes Infinity as null. */
const number = nullable(z.number());
const time = z.number().check(z.gte(0), z.lte(8e15));
const texts = array(text);
const labels = z.record(text, text);
const pairs = array(tuple([text, text]));

const podSpec = object({ containers: array(object({ name: text, image: text })).check(z.minLength(1)) });
const metadata = object({ name: text, uid: text, ownerReferences: optional(array(object({ kind: text, uid: text }))) });
const status = optional(object({ conditions: optional(array(object({ type: text, status: text }))) }));
const anyObject = object({ apiVersion: text, kind: text, metadata, status });
const workload = object({ spec: object({ selector: object({}), template: object({ spec: podSpec }) }) });
const pod = object({ spec: podSpec });

const file = z.intersection(
  object({ mode: number, modified: number }),
  union([
    object({ type: z.literal('file'), text }),
    object({ type: z.literal('link'), target: text }),
    object({ type: z.literal('directory') }),
  ]),
);
const volumeFiles = array(object({ path: text, text }));
const instance = object({
  id: text,
  image: text,
  restartCount: number,
  startedAt: time,
  exit: optional(object({ at: time })),
  listeners: optional(array(object({}))),
  launch: object({
    argv: texts,
    env: pairs,
    cwd: text,
    user: object({}),
    mounts: array(object({ path: text, volume: text, subPath: text, pinned: optional(volumeFiles) })),
  }),
});
const logLines = array(object({ at: time, text }));
const track = (facts: z.core.$ZodLooseShape): z.ZodMiniType =>
  array(tuple([time, nullable(object({ id: labels, ...facts }))])).check(z.minLength(1));

const ROWS: Record<string, z.ZodMiniType> = {
  'objects/DaemonSet': workload,
  'objects/Deployment': workload,
  'objects/Job': workload,
  'objects/ReplicaSet': workload,
  'objects/Pod': pod,
  counters: z.int(),
  timers: object({ at: number, order: number, kind: text, key: text }),
  files: file,
  'node-files': file,
  'container-files': file,
  'empty-dirs': file,
  hosts: object({ name: text, id: text, index: z.int(), createdAt: time, switchedAt: number, since: number }),
  'pulled-images': texts,
  'pod-runs': object({
    uid: text,
    node: text,
    admittedAt: time,
    pod: z.custom((value) => pod.safeParse(value).success && isWhole('Pod', value, ['metadata', 'spec'])),
    volumes: optional(array(object({ name: text, files: volumeFiles }))),
    containers: array(object({ name: text, current: optional(instance), previous: optional(instance) })),
  }),
  scripts: object({ container: text, role: text, command: union([texts, number]), startedAt: time }),
  'script-orders': object({ id: text }),
  'script-tapes': object({ changes: array(object({ question: text })) }),
  logs: object({ full: array(logLines), open: logLines }),
  'event-correlations': object({
    similar: array(object({ messages: texts })),
    sent: array(object({ name: text, firstSeen: time })),
  }),
  journal: object({ at: time, actor: text, text }),
  lifetimes: object({
    daemonSet: text,
    node: text,
    name: text,
    hash: text,
    created: time,
    lapses: optional(array(object({ from: time }))),
  }),
  'command-marks': object({ at: time, text }),
  recipe: union([object({ path: text, text }), object({ command: text })]),
  'metrics/DaemonSet': track({ values: z.record(text, optional(number)) }),
  'metrics/Node': track({ taints: array(labels), conditions: pairs, unschedulable: z.boolean() }),
  'metrics/Pod': track({ info: labels, phase: text, waiting: array(labels) }),
  shell: object({
    cwd: text,
    variables: array(tuple([text, object({ value: optional(union([text, labels])) })])),
    functions: texts,
    aliases: pairs,
    options: texts,
    args: texts,
    history: texts,
    status: number,
    startedAt: number,
    lastPid: number,
  }),
};

/** Whether `stored` has each structure that decoding it fills in, and no null where decoding leaves none. */
function hasPartsOf(decoded: unknown, stored: unknown): boolean {
  if (Array.isArray(decoded))
    return Array.isArray(stored) && stored.every((item, index) => hasPartsOf(decoded[index], item));
  if (!isObject(decoded)) return stored !== null || decoded === null || decoded === undefined;
  return isObject(stored) && Object.keys(decoded).every((key) => hasPartsOf(decoded[key], own(stored, key)));
}

function isWhole(kind: string, stored: unknown, parts?: string[]): boolean {
  if (!isObject(stored) || !anyObject.safeParse(stored).success) return false;
  const { value } = decode<Record<string, unknown>>(kind, stored, { defaults: false });
  return (parts ?? Object.keys(value)).every((part) => hasPartsOf(value[part], stored[part]));
}

/** Throws if a row is not of the shape that its table holds. */
export function checkShape({ now, tables }: WorldSnapshot): void {
  time.parse(now);
  for (const [name, rows] of tables) {
    const [, kind] = /^objects\/(.*)/.exec(name) ?? [];
    for (const [key, row] of rows) {
      own(ROWS, name)?.parse(row);
      const stored = row as KubeObject;
      if (kind && !(isWhole(kind, row) && stored.kind === kind && keyOf(stored) === key))
        throw new Error(`the ${kind} ${key} is not whole`);
    }
  }
}
