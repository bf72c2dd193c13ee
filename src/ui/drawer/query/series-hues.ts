import { seriesName, type Labels } from '../../../protocol/monitoring';
import { hueOf } from '../hues';

/** A hue for each series. It goes by name, so that a line keeps its hue when it moves in the table or leaves it. */
export function huesOf(series: { labels: Labels }[]): string[] {
  const names = series.map(({ labels }) => seriesName(labels));
  const sorted = names.toSorted();
  return names.map((name) => hueOf(sorted.indexOf(name)));
}
