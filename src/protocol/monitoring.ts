export type Labels = Record<string, string>;

export type AlertState = 'inactive' | 'pending' | 'firing';

export interface ActiveAlert {
  labels: Labels;
  state: Exclude<AlertState, 'inactive'>;
  /** The first evaluation at which the condition held, in virtual milliseconds. */
  activeAt: number;
  firesAt: number;
}

export interface RuleView {
  name: string;
  summary: string;
  /** PromQL. */
  expression: string;
  /** How long the condition must hold, in milliseconds. */
  holdFor: number;
  severity: string;
  state: AlertState;
  alerts: ActiveAlert[];
}

export interface MonitoringState {
  /** When metrics were last sampled and the rules evaluated. */
  sampledAt: number;
  rules: RuleView[];
}

/** A scalar is a sample with no labels. */
export interface Sample {
  labels: Labels;
  value: number;
}

/** The milliseconds before the last scrape that a graph covers, or as many as hold the changes of its result. */
export type GraphRange = number | 'changes';

export interface QueryGraph {
  /** The times of the points, rising to the last scrape. They are not evenly spaced: each change has a point. */
  times: number[];
  /** At most the first few of `seriesCount`: the table's, in its order, and then those that have ended. */
  series: { labels: Labels; values: (number | null)[] }[];
  seriesCount: number;
}

export interface QueryResult {
  sampledAt: number;
  /** The instant result: at most the first few of its `seriesCount` series. */
  table: Sample[];
  seriesCount: number;
  /** A query that holds now can fail at an earlier time, as when two series matched one. */
  graph: QueryGraph | { refusal: string };
}

/** What Prometheus says in place of a table with no rows. */
export const EMPTY_RESULT = 'Empty query result';

/** A series' labels but for its name, in the order in which Prometheus writes them. */
export function labelPairs(labels: Labels): [name: string, value: string][] {
  return Object.entries(labels)
    .filter(([name]) => name !== '__name__')
    .sort(([a], [b]) => (a < b ? -1 : 1));
}

/** As Prometheus writes a series: `name{key="value", …}`. */
export function seriesName(labels: Labels): string {
  const pairs = labelPairs(labels).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  return `${labels['__name__'] ?? ''}{${pairs.join(', ')}}`;
}

export function valueText(value: number): string {
  return Math.abs(value) === Infinity ? `${value > 0 ? '+' : '-'}Inf` : String(value);
}

/** PromQL for the nodes with no ready Pod of a DaemonSet, given as `namespace/name`, or with none of any. */
export function lackingReadyPod(daemonSet: string | undefined): string {
  const [namespace, name] = daemonSet?.split('/') ?? [];
  const owner = name ? `namespace="${namespace}", created_by_name="${name}", ` : '';
  return [
    'count by (node) (kube_node_spec_unschedulable) unless on (node)',
    `(kube_pod_info{${owner}created_by_kind="DaemonSet"} and on (uid) kube_pod_status_ready{condition="true"} == 1)`,
  ].join(' ');
}
