import { LIMITS } from '../base/limits';
import { memo } from '../base/memo';
import type { World } from '../cluster/world';
import type { ActiveAlert, GraphRange, Labels, MonitoringState, QueryResult, RuleView } from '../protocol/monitoring';
import { graphOf } from './graph';
import { METRICS } from './metrics';
import { evaluateInOrder, evaluateSamples } from './promql/evaluate';
import { parseQuery, type Expression } from './promql/parse';
import { QueryError, signature, withoutName } from './promql/series';
import { LONGEST_RANGE, RULES, type Rule } from './rules';
import { changeTimes, lastScrape, SCRAPE_INTERVAL } from './samples';
import { ScrapedSeries } from './source';

/** After this long without a change, no alert changes state. */
const HORIZON = LONGEST_RANGE + Math.max(...RULES.map(({ holdFor }) => holdFor)) + 2 * SCRAPE_INTERVAL;

export const METRIC_NAMES: string[] = [...METRICS.keys()].sort();

export function firingCount({ rules }: MonitoringState): number {
  return rules.flatMap(({ alerts }) => alerts).filter(({ state }) => state === 'firing').length;
}

/** Queries and alerts over a world's samples. Both follow from the samples alone, so they rewind with them. */
export class Prometheus {
  private readonly source: ScrapedSeries;
  private readonly expressions = new Map<Rule, Expression>(RULES.map((rule) => [rule, parseQuery(rule.expression)]));
  private readonly lastChange = memo<number>();
  private latest: MonitoringState | undefined;

  constructor(private readonly world: World) {
    this.source = new ScrapedSeries(world);
  }

  /** The alerts as of the last scrape. */
  state(): MonitoringState {
    const sampledAt = lastScrape(this.world.now);
    if (this.latest?.sampledAt !== sampledAt) this.latest = this.stateAt(sampledAt);
    return this.latest;
  }

  /** The alerts as the next scrape will find them, if nothing changes before it. */
  afterNextScrape(): MonitoringState {
    return this.stateAt(lastScrape(this.world.now) + SCRAPE_INTERVAL);
  }

  /** The next scrape, for as long as one could show something new. */
  nextScrape(): number {
    const next = lastScrape(this.world.now) + SCRAPE_INTERVAL;
    // Samples change only with a write to the API.
    const latest = this.lastChange([this.world.counted('resourceVersion')], () =>
      [...changeTimes(this.world)].reduce((a, b) => Math.max(a, b), -Infinity),
    );
    return latest + HORIZON >= next ? next : Infinity;
  }

  /** When one more alert would fire, if nothing in the cluster changed. */
  nextFiring(): number | undefined {
    const { now } = this.world;
    const alerts = this.stateAt(lastScrape(now) + HORIZON).rules.flatMap((rule) => rule.alerts);
    const times = alerts.map(({ firesAt }) => firesAt).filter((time) => time > now);
    return times.length > 0 ? Math.min(...times) : undefined;
  }

  /** The result at the last scrape, and a graph of the time before it. */
  query(text: string, range: GraphRange = 0): QueryResult {
    const expression = parseQuery(text);
    const sampledAt = lastScrape(this.world.now);
    const samples = [...evaluateInOrder(expression, this.source, sampledAt).values()];
    const instant = { sampledAt, table: samples.slice(0, LIMITS.querySeries), seriesCount: samples.length };
    try {
      return { ...instant, graph: graphOf(expression, this.source, sampledAt, range) };
    } catch (error) {
      if (!(error instanceof QueryError)) throw error;
      return { ...instant, graph: { refusal: error.message } };
    }
  }

  private stateAt(sampledAt: number): MonitoringState {
    return { sampledAt, rules: RULES.map((rule) => this.ruleAt(rule, sampledAt)) };
  }

  private holding(rule: Rule, time: number): Map<string, Labels> {
    const samples = evaluateSamples(this.expressions.get(rule) as Expression, this.source, time);
    return new Map(samples.map(({ labels }) => withoutName(labels)).map((labels) => [signature(labels), labels]));
  }

  /** The scrapes up to `time` at which a rule's result can differ from the one before, latest first. */
  private turningPoints(time: number): number[] {
    const lags = [0, LONGEST_RANGE - SCRAPE_INTERVAL];
    const points = new Set([...changeTimes(this.world)].flatMap((change) => lags.map((lag) => change + lag)));
    return [...points].filter((point) => point <= time).sort((a, b) => b - a);
  }

  private ruleAt(rule: Rule, time: number): RuleView {
    const unbroken = this.holding(rule, time);
    const alerts: ActiveAlert[] = [];
    for (const point of unbroken.size > 0 ? this.turningPoints(time) : []) {
      const before = this.holding(rule, point - SCRAPE_INTERVAL);
      for (const [key, labels] of unbroken) {
        if (before.has(key)) continue;
        unbroken.delete(key);
        const firesAt = point + rule.holdFor;
        alerts.unshift({ labels, state: firesAt <= time ? 'firing' : 'pending', activeAt: point, firesAt });
      }
      if (unbroken.size === 0) break;
    }
    return { ...rule, state: alerts[0]?.state ?? 'inactive', alerts };
  }
}
