import { CLUSTER_TABLES } from './cluster';
import { AGE, NAME, table, type Column } from './column';
import { NETWORK_TABLES } from './network';
import { STORAGE_TABLES } from './storage';
import { WORKLOAD_TABLES } from './workloads';

const TABLES: Record<string, Column[]> = {
  ...WORKLOAD_TABLES,
  ...CLUSTER_TABLES,
  ...NETWORK_TABLES,
  ...STORAGE_TABLES,
};
const PLAIN_COLUMNS = table({ NAME, 'CREATED AT': ({ metadata }) => metadata.creationTimestamp });

/** What kubectl shows when it does not ask the server for a table. */
export const FALLBACK_COLUMNS = table({ NAME, AGE });

/** The columns that the API server gives a kind. */
export function columnsOf(kind: string): Column[] {
  return TABLES[kind] ?? PLAIN_COLUMNS;
}
