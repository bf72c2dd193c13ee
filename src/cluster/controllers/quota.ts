import { quotaUsage } from '../api/admission/quota';
import type { WatchEvent } from '../api/types';
import type { Component, Context } from '../component';
import { isPodTerminal } from '../pods';
import { isKind, keyOf, splitKey } from '../types';
import { WorkQueue } from './queue';
import { updateStatus } from './writes';

/**
 * Publishes each quota's limits and usage. Admission only adds to the usage, so it is this controller that lowers it.
 */
export class QuotaController implements Component {
  readonly handlers: Component['handlers'];
  private readonly queue: WorkQueue;

  constructor(private readonly context: Context) {
    this.queue = new WorkQueue(context, 'quota', (key) => this.sync(key));
    this.handlers = this.queue.handlers;
  }

  observe({ type, object }: WatchEvent): void {
    const { namespace } = object.metadata;
    if (!namespace || (type === 'MODIFIED' && isKind(object, 'Pod') && !isPodTerminal(object))) return;
    for (const quota of this.context.api.list('ResourceQuota', { namespace })) this.queue.add(keyOf(quota));
  }

  private sync(key: string): void {
    const { api } = this.context;
    const quota = api.get('ResourceQuota', ...splitKey(key));
    if (!quota) return;
    const used = quotaUsage(api, quota);
    updateStatus(api, quota, { hard: quota.spec.hard, used: Object.keys(used).length > 0 ? used : undefined });
  }
}
