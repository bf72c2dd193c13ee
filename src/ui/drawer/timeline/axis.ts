/** The room that the longest quiet stretch gets, in milliseconds of an unfolded axis. */
const LONGEST_GAP = 3000;

/** A time axis on which quiet stretches are folded, so that an hour's idling does not squash what came before it. */
export class Axis {
  private readonly times: number[];
  private readonly places: number[] = [0];

  /** `moments` are when something happened. */
  constructor(start: number, now: number, moments: number[]) {
    const within = moments.filter((time) => time > start && time < now);
    this.times = [...new Set([start, ...within, Math.max(now, start)])].sort((a, b) => a - b);
    for (let index = 1; index < this.times.length; index++)
      this.places.push(this.length + Math.min(this.times[index]! - this.times[index - 1]!, LONGEST_GAP));
  }

  get length(): number {
    return this.places.at(-1)!;
  }

  /** The stretches that are drawn at less than half their length. */
  get folds(): { from: number; to: number }[] {
    const stretches = this.times.slice(1).map((to, index) => ({ from: this.times[index]!, to }));
    return stretches.filter(({ from, to }) => to - from > 2 * LONGEST_GAP);
  }

  placeOf(time: number): number {
    return interpolate(time, this.times, this.places);
  }

  timeAt(place: number): number {
    return Math.round(interpolate(place, this.places, this.times));
  }
}

/** Maps a value between two rising scales, clamped to their ends. */
function interpolate(value: number, from: number[], to: number[]): number {
  let [low, high] = [0, from.length - 1];
  if (value <= from[low]!) return to[low]!;
  if (value >= from[high]!) return to[high]!;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (from[middle]! <= value) low = middle;
    else high = middle;
  }
  return to[low]! + ((value - from[low]!) / (from[high]! - from[low]!)) * (to[high]! - to[low]!);
}

/** The part of an axis that is on show. */
export interface Viewport {
  axis: Axis;
  from: number;
  span: number;
}

/** How far across the viewport a time is, in percent. It is outside 0 to 100 for one that is not on show. */
export function across({ axis, from, span }: Viewport, time: number): number {
  return ((axis.placeOf(time) - from) / span) * 100;
}

/** In seconds. */
const TICK_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

/** Round times to mark on the ruler, no more than `most`. A fold may hold many, and gets only those that have room. */
export function ticksOf({ axis, from, span }: Viewport, most: number): number[] {
  const gap = span / most;
  const step = 1000 * (TICK_STEPS.find((seconds) => seconds * 1000 >= gap) ?? TICK_STEPS.at(-1)!);
  const ticks: number[] = [];
  for (let place = from; place < from + span;) {
    const time = Math.ceil(axis.timeAt(place) / step) * step;
    const at = Math.max(place, axis.placeOf(time));
    // The last label needs room before the edge.
    if (at + gap / 2 > from + span) break;
    ticks.push(time);
    place = at + gap;
  }
  return [...new Set(ticks)];
}

/** The style of a box over a stretch of time, or nothing if none of it is on show. */
export function boxOver(viewport: Viewport, from: number, to = Infinity): { left: string; width: string } | undefined {
  const [left, right] = [Math.max(across(viewport, from), 0), Math.min(across(viewport, to), 100)];
  return right > left ? { left: `${left}%`, width: `${right - left}%` } : undefined;
}
