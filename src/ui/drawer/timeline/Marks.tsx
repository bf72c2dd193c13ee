import { memo, type ReactNode } from 'react';
import type { FeedEntry, TimelineView } from '../../../protocol/time';
import { duration, timeOfDay } from '../virtual-time';
import { across, boxOver, type Viewport } from './axis';

export interface Mark {
  at: number;
  kind: 'command' | 'event';
  text: string;
}

/** Oldest first, and a command before what it causes. */
export function marksOf({ commands, start }: TimelineView, feed: FeedEntry[]): Mark[] {
  return [
    ...commands.map(({ at, text }): Mark => ({ at, kind: 'command', text: `$ ${text}` })),
    ...feed.map(({ at, actor, text }): Mark => ({ at, kind: 'event', text: `${actor} ${text}` })),
  ]
    .filter(({ at }) => at >= start)
    .sort((a, b) => a.at - b.at);
}

/** Lines across the lanes at round times, each with its time on the ruler. */
export function Ticks({ ticks, viewport }: { ticks: number[]; viewport: Viewport }): ReactNode {
  return ticks.map((time) => (
    <span key={time} className="tick" style={{ left: `${across(viewport, time)}%` }}>
      {timeOfDay(time)}
    </span>
  ));
}

/** What the ruler shows: commands, events, and how long each folded stretch was. */
export const Marks = memo(function Marks({ marks, viewport }: { marks: Mark[]; viewport: Viewport }): ReactNode {
  return (
    <>
      {viewport.axis.folds.map(({ from, to }) => {
        const style = boxOver(viewport, from, to);
        const length = duration(to - from);
        return (
          style && (
            <span key={from} className="fold" style={style} title={`${length} in which no Pod changed, drawn short`}>
              <span>{length.split(' ')[0]}</span>
            </span>
          )
        );
      })}
      {marks.map(({ at, kind, text }, index) => {
        const left = across(viewport, at);
        if (left < 0 || left > 100) return null;
        return (
          <i key={index} className={`mark-${kind}`} style={{ left: `${left}%` }} title={`${timeOfDay(at)} ${text}`} />
        );
      })}
    </>
  );
});
