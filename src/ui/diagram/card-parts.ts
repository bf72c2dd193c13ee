// Where things go inside a node's card. All cards share one arrangement, so that their Pods line up.
import type { Fact } from './cards';
import { clamp, type Rect, type Size } from './layout';

export interface CardParts {
  name: Rect;
  pod: Rect;
  beside: Rect;
  facts: Rect;
}

export const TAG = { height: 17, captioned: 30, gap: 3 };

export function tagHeight(fact: Fact, captions: boolean): number {
  return captions && fact.caption ? TAG.captioned : TAG.height;
}

export function stackHeight(facts: Fact[], captions: boolean): number {
  return facts.reduce((sum, fact) => sum + tagHeight(fact, captions) + TAG.gap, 0);
}

/** `factsHeight` is what the node with the most to say would like. */
export function uprightParts({ width, height }: Size, beside: boolean, factsHeight: number): CardParts {
  const [padding, header] = [width > 140 ? 9 : 6, height > 160 ? 30 : 24];
  const across = { x: padding, width: width - 2 * padding };
  const besideHeight = beside ? (height > 180 ? 36 : 22) : 0;
  const besideRoom = beside ? besideHeight + 5 : 0;
  const free = height - header - padding - besideRoom;
  const facts = Math.min(factsHeight && factsHeight + 3, Math.max(TAG.height + 6, free - (beside ? 40 : 64)));
  const pod = { ...across, y: header, height: free - facts };
  return {
    name: { ...across, y: 0, height: header + 2 },
    pod,
    beside: { ...across, y: header + pod.height + 5, height: besideHeight },
    facts: { ...across, y: height - padding - facts + 6, height: facts - 3 },
  };
}

export function stripParts({ width, height }: Size, beside: boolean): CardParts {
  const padding = height > 44 ? 5 : 3;
  const left = Math.round(width * (beside ? 0.38 : 0.46));
  const besideWidth = beside ? clamp(width * 0.17, 40, 70) : 0;
  const down = { y: padding, height: height - 2 * padding };
  const header = height < 42 ? height : 22;
  return {
    name: { x: 8, y: 0, width: left - 12, height: header },
    facts: { x: 6, y: header, width: left - 12, height: height - header },
    pod: { ...down, x: left, width: width - left - padding - (beside ? besideWidth + 4 : 0) },
    beside: { ...down, x: width - padding - besideWidth, width: besideWidth },
  };
}

/** One of `count` equal parts. */
export function partOf(rect: Rect, index: number, count: number, way: 'rows' | 'columns'): Rect {
  const [start, extent] = way === 'rows' ? (['y', 'height'] as const) : (['x', 'width'] as const);
  const size = (rect[extent] - 4 * (count - 1)) / count;
  return { ...rect, [start]: rect[start] + index * (size + 4), [extent]: size };
}
