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

export interface QueryResult {
  /** The times of the graph's points. The table is the last of them. */
  times: number[];
  /**
   * At most the first few of the `seriesCount` series. A scalar is one series with no labels, and null means no sample.
   */
  series: { labels: Labels; values: (number | null)[] }[];
  seriesCount: number;
}
