import { z } from 'zod/mini';
import { LIMITS } from '../base/limits';
import { stringsSchema, timeSchema } from '../base/schemas';
import type { Table } from '../base/table';
import { ofKeptEvents } from './api/object-tables';
import { StatusError, type Api } from './api/types';
import { defineTable, type TableDefinition } from './table-definition';
import type { Timers } from './timers';
import { TIMING } from './timing';
import { splitKey, timestamp, type core, type Event, type KubeObject } from './types';
import type { World } from './world';

export type EventType = 'Normal' | 'Warning';

export interface EventSource {
  component: string;
  host?: string;
}

/** An object, or a reference to one where the real component fills in only some fields. */
export type EventSubject = KubeObject | core.ObjectReference;

/** What a recorder remembers of the events of one type that one source sent about one object. */
const correlationSchema = z.object({
  lastSeen: timeSchema,
  /** The spam filter's bucket. */
  tokens: z.number(),
  /** By reason: the distinct messages of late. */
  similar: z.array(z.object({ reason: z.string(), lastSeen: timeSchema, messages: stringsSchema })),
  /** Events that a repeat counts into. */
  sent: z.array(z.object({ identity: z.string(), name: z.string(), count: z.number(), firstSeen: timeSchema })),
});
type Correlation = z.infer<typeof correlationSchema>;

const CORRELATIONS: TableDefinition<Correlation> = defineTable({
  name: 'event-correlations',
  row: correlationSchema,
  abridge: { timeline: (_, source) => source.baseRowsOf(CORRELATIONS) },
});

/** When each Event was last written, oldest first. */
const EVENT_WRITES = defineTable({ name: 'event-writes', row: timeSchema, abridge: { events: ofKeptEvents } });

const SPAM_BURST = 25;
const SPAM_REFILL_MS = 300_000;
const COMBINE_FROM = 10;
const COMBINE_WITHIN_MS = 600_000;
const REPEATS_REMEMBERED = 30;
const SERIES_ENDS_AFTER_MS = 360_000;

/** Writes Events as client-go's recorders do, and expires them as the API server does. */
export class EventRecorder {
  readonly handlers = { 'event-expiry': { run: (): void => this.expire(), underWay: false } };
  private readonly correlations: Table<Correlation>;
  private readonly written: Table<number>;

  constructor(private readonly context: { readonly api: Api; readonly timers: Timers; readonly world: World }) {
    this.correlations = context.world.table(CORRELATIONS);
    this.written = context.world.table(EVENT_WRITES);
  }

  /** Repeats are counted, a tenth similar message is combined, and a flood is dropped. */
  record(
    subject: EventSubject,
    type: EventType,
    reason: string,
    message: string,
    source: EventSource,
    fieldPath?: string,
  ): void {
    const { now } = this.context.world;
    const involvedObject = referenceTo(subject, fieldPath);
    const key = [source.component, source.host, type, identify(involvedObject)].join(' ');
    const before = this.recall(key);

    const recent = before.similar.find((each) => each.reason === reason && now - each.lastSeen <= COMBINE_WITHIN_MS);
    const messages = [...new Set([...(recent?.messages ?? []), message])];
    const combined = messages.length >= COMBINE_FROM;
    const similar = { reason, lastSeen: now, messages: combined ? messages.slice(1) : messages };

    const identity = combined ? reason : [reason, fieldPath, message].join(' ');
    const sent = this.repeat(before, identity, involvedObject);
    const tokens = Math.min(SPAM_BURST, before.tokens + (now - before.lastSeen) / SPAM_REFILL_MS);
    this.remember(key, {
      lastSeen: now,
      tokens: tokens >= 1 ? tokens - 1 : tokens,
      similar: [...before.similar.filter((each) => each.reason !== reason), similar],
      sent,
    });
    if (tokens < 1) return;

    const { name, count, firstSeen } = sent[0];
    const manager = source.host ? source.component : 'kube-controller-manager';
    this.write(name, involvedObject, manager, {
      type,
      reason,
      message: combined ? `(combined from similar events): ${message}` : message,
      count,
      firstTimestamp: timestamp(firstSeen),
      lastTimestamp: timestamp(now),
      source,
      reportingComponent: source.component,
      reportingInstance: source.host ?? '',
    });
  }

  /**
   * The events.k8s.io shape, which the scheduler uses. Repeats about the very same version of an object form
   * a series, of which only the start is written at once.
   */
  recordAction(
    subject: KubeObject,
    type: EventType,
    reason: string,
    message: string,
    {
      action,
      component,
      instance,
      related,
    }: { action: string; component: string; instance: string; related?: KubeObject },
  ): void {
    const { now } = this.context.world;
    const involvedObject = referenceTo(subject);
    const key = [component, type, identify(involvedObject)].join(' ');
    const recalled = this.recall(key);
    const before = now - recalled.lastSeen > SERIES_ENDS_AFTER_MS ? { ...recalled, sent: [] } : recalled;
    const sent = this.repeat(before, [reason, action, subject.metadata.resourceVersion].join(' '), involvedObject);
    this.remember(key, { ...before, lastSeen: now, sent });

    const { name, count, firstSeen } = sent[0];
    if (count > 2) return;
    this.write(name, involvedObject, 'kube-scheduler', {
      type,
      reason,
      message,
      action,
      eventTime: microTime(firstSeen),
      series: count > 1 ? { count, lastObservedTime: microTime(now) } : undefined,
      related: related && referenceTo(related),
      source: {},
      reportingComponent: component,
      reportingInstance: instance,
    });
  }

  /** A component that restarts begins new Events instead of counting into its old ones. */
  forget({ component, host }: EventSource): void {
    const prefix = [component, host, ''].join(' ');
    for (const key of this.correlations.keys()) if (key.startsWith(prefix)) this.correlations.delete(key);
  }

  private recall(key: string): Correlation {
    return (
      this.correlations.get(key) ?? { lastSeen: this.context.world.now, tokens: SPAM_BURST, similar: [], sent: [] }
    );
  }

  private remember(key: string, correlation: Correlation): void {
    this.correlations.delete(key);
    this.correlations.set(key, correlation);
    this.correlations.trim(LIMITS.events);
  }

  /** The remembered events with this one first, counted once more. */
  private repeat(
    { sent }: Correlation,
    identity: string,
    about: core.ObjectReference,
  ): [Correlation['sent'][number], ...Correlation['sent']] {
    const { world } = this.context;
    const first = sent.find((each) => each.identity === identity);
    // The name ends in the time in nanoseconds. A counter stands in for the digits that the clock lacks.
    const nanoseconds = (): bigint => BigInt(Math.floor(world.now)) * 1_000_000n + BigInt(world.count('event') % 1e6);
    const latest = first
      ? { ...first, count: first.count + 1 }
      : {
          identity,
          name: `${about.name?.slice(0, 236)}.${nanoseconds().toString(16)}`,
          count: 1,
          firstSeen: world.now,
        };
    return [latest, ...sent.filter((each) => each !== first).slice(0, REPEATS_REMEMBERED)];
  }

  private write(name: string, involvedObject: core.ObjectReference, manager: string, fields: Partial<Event>): void {
    const { api, timers, world } = this.context;
    const namespace = involvedObject.namespace ?? 'default';
    const existing = api.get('Event', namespace, name);
    if (!existing && api.get('Namespace', undefined, namespace)?.status.phase !== 'Active') return;
    try {
      if (existing) api.update({ ...existing, ...fields }, { manager });
      else
        api.create(
          { apiVersion: 'v1', kind: 'Event', metadata: { name, namespace }, involvedObject, ...fields },
          { manager },
        );
    } catch (error) {
      // Events are best effort: a recorder drops one that is refused, as by a quota.
      if (error instanceof StatusError) return;
      throw error;
    }
    this.written.delete(`${namespace}/${name}`);
    this.written.set(`${namespace}/${name}`, world.now);
    timers.enqueue('event-expiry', '', TIMING.eventTtl);
    // Dropping a tenth at a time keeps the cost of a write constant.
    if (this.written.size >= LIMITS.events) this.drop(this.written.keys().slice(0, LIMITS.events / 10));
  }

  private expire(): void {
    const { timers, world } = this.context;
    const horizon = world.now - TIMING.eventTtl;
    this.drop(this.written.entries().flatMap(([key, at]) => (at <= horizon ? [key] : [])));
    for (const [key, { lastSeen }] of this.correlations.entries())
      if (lastSeen <= horizon) this.correlations.delete(key);
    const [oldest] = this.written.values();
    if (oldest !== undefined) timers.set('event-expiry', '', Math.max(oldest - horizon, TIMING.eventExpiryBatch));
  }

  private drop(keys: string[]): void {
    for (const key of keys) {
      const [namespace, name] = splitKey(key);
      if (this.context.api.get('Event', namespace, name)) this.context.api.delete('Event', namespace, name);
      this.written.delete(key);
    }
  }
}

function referenceTo(subject: EventSubject, fieldPath?: string): core.ObjectReference {
  const field = fieldPath === undefined ? {} : { fieldPath };
  if (!('metadata' in subject)) return { ...subject, ...field };
  const { name, namespace, resourceVersion, uid } = subject.metadata;
  const { apiVersion, kind } = subject;
  return { apiVersion, kind, name, ...(namespace && { namespace }), resourceVersion, uid, ...field };
}

const identify = ({ kind, namespace, name, uid }: core.ObjectReference): string =>
  [kind, namespace, name, uid].join('/');
const microTime = (ms: number): string => new Date(ms).toISOString().replace('Z', '000Z');
