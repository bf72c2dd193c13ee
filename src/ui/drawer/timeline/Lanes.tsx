import { memo, type ReactNode } from 'react';
import { shortNodeName, type Naming } from '../../../protocol/node-names';
import type { PodBar, TimelineView } from '../../../protocol/time';
import { hueOf } from '../hues';
import { timeOfDay } from '../virtual-time';
import { boxOver, type Viewport } from './axis';

const revisionName = ({ revision }: PodBar): string => (revision === undefined ? 'old rev' : `rev ${revision}`);
const shortImage = ({ image }: PodBar): string => image.slice(image.lastIndexOf('/') + 1);

/** One Pod of each revision, in the order of their first Pods. Its place here picks its colour. */
function revisionsIn({ lanes }: TimelineView): PodBar[] {
  const bars = lanes.flatMap((lane) => lane.bars).sort((a, b) => a.created - b.created);
  return [...new Map(bars.map((bar) => [bar.hash, bar])).values()];
}

function story(bar: PodBar): string {
  const stages = { created: bar.created, ready: bar.ready, deleted: bar.deleting, gone: bar.ended };
  const told = Object.entries(stages).flatMap(([stage, at]) => (at === undefined ? [] : `${stage} ${timeOfDay(at)}`));
  const lapse = bar.lapses?.at(-1);
  if (lapse && lapse.to === undefined) told.push(`not ready from ${timeOfDay(lapse.from)}`);
  return `${bar.name}, ${revisionName(bar)}, ${bar.image}: ${told.join(', ')}`;
}

function Bar({ bar, viewport, className }: { bar: PodBar; viewport: Viewport; className: string }): ReactNode {
  const { created, ready, deleting, ended, lapses = [] } = bar;
  const whole = boxOver(viewport, created, ended);
  if (!whole) return null;
  const until = deleting ?? ended;
  const parts: [string, ReturnType<typeof boxOver>][] = [
    ['bar-unready', whole],
    ['bar-ready', ready === undefined ? undefined : boxOver(viewport, ready, until)],
    ...lapses.map(({ from, to }): (typeof parts)[number] => ['bar-unready', boxOver(viewport, from, to ?? until)]),
    ['bar-terminating', deleting === undefined ? undefined : boxOver(viewport, deleting, ended)],
  ];
  return (
    <div className={`bar ${className}`}>
      {parts.map(([part, style], index) => style && <i key={index} className={part} style={style} />)}
      <span role="img" aria-label={story(bar)} title={story(bar)} style={whole}>
        <b>{revisionName(bar)}</b> {shortImage(bar)}
      </span>
    </div>
  );
}

/** With a surge, a new Pod starts while the old one still serves, so the two need a row each. */
function surges(bars: PodBar[]): boolean {
  return bars
    .slice(1)
    .some(({ created }, index) => created < (bars[index]!.deleting ?? bars[index]!.ended ?? Infinity));
}

interface Props extends Naming {
  timeline: TimelineView;
  viewport: Viewport;
  /** Lanes that are thinner than a line of text take turns: one in this many is named. */
  namedEvery: number;
}

export const Lanes = memo(function Lanes({ timeline, viewport, namedEvery, ...naming }: Props): ReactNode {
  const hashes = revisionsIn(timeline).map(({ hash }) => hash);
  return (
    <ul className="lanes" aria-label={`Pods of ${timeline.daemonSet ?? 'no DaemonSet'} over time`}>
      {timeline.lanes.map(({ node, bars }, row) => {
        const shown = bars.filter(({ created, ended }) => boxOver(viewport, created, ended));
        const rows = surges(shown) ? ['upper', 'lower'] : [''];
        return (
          <li key={node} aria-label={node} title={node} data-named={row % namedEvery === Math.floor(namedEvery / 2)}>
            <span className="lane-name">{shortNodeName(naming, node)}</span>
            <div className="track">
              {shown.map((bar, index) => (
                <Bar
                  key={`${bar.name} ${bar.created}`}
                  bar={bar}
                  viewport={viewport}
                  className={`${hueOf(hashes.indexOf(bar.hash))} ${rows[index % rows.length]}`}
                />
              ))}
            </div>
          </li>
        );
      })}
    </ul>
  );
});

export function Legend({ timeline }: { timeline: TimelineView }): ReactNode {
  const revisions = revisionsIn(timeline)
    .map((bar, index) => ({ bar, hue: hueOf(index) }))
    .sort((a, b) => (a.bar.revision ?? 0) - (b.bar.revision ?? 0));
  return (
    <p className="timeline-legend">
      {revisions.slice(-3).map(({ bar, hue }) => (
        <span key={bar.hash} className={hue} title={bar.image}>
          <i className="bar-ready" /> {revisionName(bar)}
        </span>
      ))}
      <span className="hue-grey">
        <i className="bar-unready" /> not ready
      </span>
      <span className="hue-grey">
        <i className="bar-terminating" /> terminating
      </span>
    </p>
  );
}
