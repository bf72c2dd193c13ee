import { equal } from '../base/json';
import { LIMITS } from '../base/limits';
import type { World } from '../cluster/world';
import { METRICS, type Facts, type Metric } from './metrics';
import { keepLabels, matchesAll, NAME, QueryError, signature, unsupported } from './promql/series';
import type { Matcher, RangeSeries, Sample, Source } from './promql/series';
import { changeTimes, factsAt, lastScrape, SCRAPE_INTERVAL, tracksOf } from './samples';

function metricsFor(matchers: Matcher[]): [string, Metric][] {
  const byName = matchers.filter(({ label }) => label === NAME);
  const unknown = byName.find(({ exactly }) => exactly !== undefined && !METRICS.has(exactly));
  // Prometheus would answer with nothing, which here would wrongly say that a real metric has no series.
  if (unknown) throw unsupported(`The metric "${unknown.exactly}"`);
  return [...METRICS].filter(([name]) => matchesAll(byName, { [NAME]: name }));
}

/** The scraped series of a world. A time after the last change reads as though nothing more happens. */
export class ScrapedSeries implements Source {
  /** A graph asks about the same facts at every point. */
  private readonly selected = new WeakMap<Matcher[], Map<string, WeakMap<Facts, Sample[]>>>();

  constructor(private readonly world: World) {}

  instant(matchers: Matcher[], time: number): Sample[] {
    return metricsFor(matchers).flatMap(([name, metric]) =>
      tracksOf(this.world, metric.kind)
        .values()
        .flatMap((track) => this.select(matchers, name, metric, factsAt(track, time))),
    );
  }

  range(matchers: Matcher[], time: number, range: number): RangeSeries[] {
    if (range > LIMITS.queryRange)
      throw new QueryError(`A range may be ${LIMITS.queryRange / 3_600_000} hours long at most.`);
    const series = new Map<string, RangeSeries>();
    const [first, end] = [lastScrape(time - range) + SCRAPE_INTERVAL, lastScrape(time) + SCRAPE_INTERVAL];
    for (const [name, metric] of metricsFor(matchers))
      for (const track of tracksOf(this.world, metric.kind).values())
        track.forEach(([from, facts], index) => {
          const scrapes = (Math.min(end, track[index + 1]?.[0] ?? end) - Math.max(first, from)) / SCRAPE_INTERVAL;
          for (const { labels, value } of scrapes > 0 ? this.select(matchers, name, metric, facts ?? undefined) : []) {
            const key = signature(labels);
            series.set(key, {
              labels,
              values: [...(series.get(key)?.values ?? []), ...Array<number>(scrapes).fill(value)],
            });
          }
        });
    return [...series.values()];
  }

  /** The scrapes at which a selector's samples differ from those of the scrape before. */
  changes(matchers: Matcher[]): Set<number> {
    const times = new Set<number>();
    for (const [name, metric] of metricsFor(matchers))
      for (const track of tracksOf(this.world, metric.kind).values()) {
        let before: Sample[] = [];
        for (const [from, facts] of track) {
          const samples = this.select(matchers, name, metric, facts ?? undefined);
          if (!times.has(from) && !equal(samples, before)) times.add(from);
          before = samples;
        }
      }
    return times;
  }

  /** When the first sample was taken. */
  startedAt(): number {
    return [...changeTimes(this.world)].reduce((a, b) => Math.min(a, b), lastScrape(this.world.now));
  }

  private select(matchers: Matcher[], name: string, metric: Metric, facts: Facts | undefined): Sample[] {
    if (!facts) return [];
    const byName = this.selected.get(matchers) ?? new Map<string, WeakMap<Facts, Sample[]>>();
    const known = byName.get(name) ?? new WeakMap<Facts, Sample[]>();
    this.selected.set(matchers, byName.set(name, known));
    const samples =
      known.get(facts) ??
      metric
        .read(facts)
        .map(([labels, value]) => ({
          labels: keepLabels({ [NAME]: name, job: 'kube-state-metrics', ...facts.id, ...labels }, () => true),
          value,
        }))
        .filter(({ labels }) => matchesAll(matchers, labels));
    known.set(facts, samples);
    return samples;
  }
}
