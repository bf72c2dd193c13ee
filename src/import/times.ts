// The lab's clock goes on through an import, so the dump's times are moved to it. Ages stay as they were.

import { timestamp, type KubeObject } from '../cluster/types';

const TIME_FIELD = /(Time|Timestamp|edAt)$|^timeAdded$/;

function eachTime(value: unknown, visit: (holder: Record<string, unknown>, key: string, time: number) => void): void {
  if (typeof value !== 'object' || value === null) return;
  for (const [key, part] of Object.entries(value)) {
    if (typeof part !== 'string') {
      if (key !== 'labels' && key !== 'annotations') eachTime(part, visit);
    } else if (TIME_FIELD.test(key) && Date.parse(part) > 0)
      visit(value as Record<string, unknown>, key, Date.parse(part));
  }
}

const timed = (object: KubeObject & { status?: object; spec?: { taints?: object } }): unknown[] => [
  object.metadata,
  object.status,
  object.spec?.taints,
];

export function dateUndated(objects: KubeObject[], now: number): void {
  for (const { metadata } of objects) metadata.creationTimestamp ??= timestamp(now);
}

/** Makes `now` the last moment that the objects tell of. */
export function moveTimes(objects: KubeObject[], now: number): void {
  let latest = 0;
  eachTime(objects.map(timed), (_, key, time) => {
    if (key !== 'deletionTimestamp') latest = Math.max(latest, time);
  });
  eachTime(objects.map(timed), (holder, key, time) => (holder[key] = timestamp(Math.max(0, time - latest + now))));
  dateUndated(objects, now);
}
