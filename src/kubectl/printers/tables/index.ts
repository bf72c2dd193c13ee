import { own } from '../../../base/json';
import type { Resource } from '../../../cluster/api/types';
import type { Kinds, WebhookConfiguration } from '../../../cluster/types';
import { CLUSTER_TABLES } from './cluster';
import { AGE, NAME, table, type Column } from './column';
import { customColumns } from './custom';
import { NETWORK_TABLES } from './network';
import { STORAGE_TABLES } from './storage';
import { WORKLOAD_TABLES } from './workloads';

/** What the server shows of a kind for which it has no table. */
const PLAIN_COLUMNS = table({ NAME, 'CREATED AT': ({ metadata }) => metadata.creationTimestamp });

const WEBHOOK_COLUMNS = table<WebhookConfiguration>({ NAME, WEBHOOKS: ({ webhooks = [] }) => webhooks.length, AGE });

const TABLES: Record<keyof Kinds, Column[]> = {
  Role: PLAIN_COLUMNS,
  ClusterRole: PLAIN_COLUMNS,
  LimitRange: PLAIN_COLUMNS,
  CustomResourceDefinition: PLAIN_COLUMNS,
  MutatingWebhookConfiguration: WEBHOOK_COLUMNS,
  ValidatingWebhookConfiguration: WEBHOOK_COLUMNS,
  ...WORKLOAD_TABLES,
  ...CLUSTER_TABLES,
  ...NETWORK_TABLES,
  ...STORAGE_TABLES,
};

/** What kubectl shows when it does not ask the server for a table. */
export const FALLBACK_COLUMNS = table({ NAME, AGE });

/** The columns that the API server gives a kind. */
export function columnsOf({ kind, custom }: Resource): Column[] {
  return custom ? customColumns(custom) : (own(TABLES, kind) ?? PLAIN_COLUMNS);
}
