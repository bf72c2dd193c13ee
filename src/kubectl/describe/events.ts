import type { Event, KubeObject } from '../../cluster/types';
import { age } from '../printers/age';
import { sortedBy, type Description } from './description';

/** `5s`, or `5s (x3 over 2m)` for an event that repeated. */
export function eventAge({ eventTime, firstTimestamp, lastTimestamp, series, count = 1 }: Event, now: number): string {
  const first = age(eventTime ?? firstTimestamp, now);
  if (series) return `${age(series.lastObservedTime, now)} (x${series.count} over ${first})`;
  return count > 1 ? `${age(lastTimestamp, now)} (x${count} over ${first})` : first;
}

export function isAbout({ involvedObject }: Event, { kind, metadata }: KubeObject): boolean {
  const { name, namespace, uid, annotations } = metadata;
  if (involvedObject.name !== name || involvedObject.namespace !== namespace || involvedObject.kind !== kind)
    return false;
  // A kubelet reports a Node by its name, and a static Pod by its manifest's hash.
  const alias = kind === 'Node' ? name : annotations?.['kubernetes.io/config.mirror'];
  return involvedObject.uid === uid || (alias !== undefined && involvedObject.uid === alias);
}

export function describeEvents(out: Description, events: Event[], now: number): void {
  if (events.length === 0) return out.fields({ Events: '<none>' });
  out.breakColumns();
  out.section('Events').table(
    ['Type', 'Reason', 'Age', 'From', 'Message'],
    sortedBy(events, (event) => event.lastTimestamp).map((event) => [
      event.type,
      event.reason,
      eventAge(event, now),
      event.source?.component || event.reportingComponent,
      event.message?.trim(),
    ]),
    ['----', '------', '----', '----', '-------'],
  );
}
