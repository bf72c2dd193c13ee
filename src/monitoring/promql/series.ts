import { byText, own } from '../../base/json';
import type { Labels, Sample } from '../../protocol/monitoring';

export const NAME = '__name__';

export type { Sample };

/** A series with its samples in a range, oldest first. */
export interface RangeSeries {
  labels: Labels;
  values: number[];
}

export interface Matcher {
  label: string;
  matches(value: string): boolean;
  /** Set where it asks for one value. */
  exactly?: string;
}

/** Where a query gets its series. */
export interface Source {
  instant(matchers: Matcher[], time: number): Sample[];
  /** The samples after `time - range`, up to and including `time`. */
  range(matchers: Matcher[], time: number, range: number): RangeSeries[];
}

/** A query that is wrong, or goes beyond what the lab evaluates. */
export class QueryError extends Error {}

export const unsupported = (what: string): QueryError => new QueryError(`${what} is not simulated in this lab.`);

export function matchesAll(matchers: Matcher[], labels: Labels): boolean {
  return matchers.every(({ label, matches }) => matches(own(labels, label) ?? ''));
}

export function keepLabels(labels: Labels, keep: (name: string) => boolean): Labels {
  return Object.fromEntries(Object.entries(labels).filter(([name, value]) => value !== '' && keep(name)));
}

export const withoutName = (labels: Labels): Labels => keepLabels(labels, (name) => name !== NAME);

/** `by` and `on` keep the named labels; `without` and `ignoring` drop them, and the metric's name. */
export interface Grouping {
  only: boolean;
  labels: string[];
}

export function groupLabels(labels: Labels, { only, labels: named }: Grouping): Labels {
  return keepLabels(labels, (name) => (only ? named.includes(name) : name !== NAME && !named.includes(name)));
}

export function signature(labels: Labels): string {
  return JSON.stringify(Object.entries(labels).sort(([a], [b]) => byText(a, b)));
}
