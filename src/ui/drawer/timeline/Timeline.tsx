import './timeline.css';
import { History, Rows3, SkipForward, ZoomIn, ZoomOut } from 'lucide-react';
import { type KeyboardEvent, type PointerEvent, type ReactNode, useMemo, useRef, useState } from 'react';
import type { FeedEntry, TimelineView } from '../../../protocol/time';
import { Button } from '../../controls/Button';
import { useSize } from '../../size';
import { attempt } from '../../notices';
import { lab, useLab } from '../../store';
import { duration, timeOfDay, useVirtualTime } from '../virtual-time';
import { across, Axis, ticksOf, type Viewport } from './axis';
import { Lanes, Legend } from './Lanes';
import { Marks, marksOf, Ticks } from './Marks';
import { scrubTo, useScrubbedTo } from './scrubbing';

/** Zooming in stops once the span is this short. */
const SHORTEST_SPAN = 4000;
/** The span at first: room for a rollout that replaces one Pod at a time. */
const usualSpan = (lanes: number): number => Math.max(30_000, lanes * 6000);
/** How much of the viewport a pointer beyond its edge pulls in at each move. */
const PULL = 0.02;
const MOMENTS_A_JUMP = 10;
/** In rem, as in the style sheet: the ruler's height, a name's, and the width that a tick's label needs. */
const [RULER, NAME, TICK] = [2.25, 0.8125, 4.5];
const THINNEST_LANE_PX = 2;

const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(value, high));

function momentsOf({ lanes, commands }: TimelineView): number[] {
  const ofPods = lanes
    .flatMap(({ bars }) => bars)
    .flatMap(({ created, ready, deleting, ended }) => [created, ready, deleting, ended]);
  return [...ofPods.filter((time) => time !== undefined), ...commands.map(({ at }) => at)];
}

function Chart({ timeline, feed }: { timeline: TimelineView; feed: FeedEntry[] }): ReactNode {
  const { start } = timeline;
  const now = useVirtualTime(useLab(({ clock }) => clock!));
  const namePrefix = useLab(({ diagram }) => diagram?.namePrefix ?? '');
  const dropsDomain = useLab(({ diagram }) => diagram?.dropsDomain);
  const scrubbedTo = useScrubbedTo();
  const [chosenSpan, setChosenSpan] = useState<number>();
  const [pannedTo, setPannedTo] = useState(0);
  const [everyName, setEveryName] = useState(false);
  const slider = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const { width = 0, rem = 16 } = useSize(slider) ?? {};
  const { height = Infinity } = useSize(scroller) ?? {};
  const laneHeight = Math.max(THINNEST_LANE_PX, (height - RULER * rem) / timeline.lanes.length);
  const lanesToAName = Math.max(1, Math.ceil((NAME * rem) / laneHeight));

  const moments = useMemo(() => momentsOf(timeline), [timeline]);
  const marks = useMemo(() => marksOf(timeline, feed), [timeline, feed]);
  const axis = useMemo(() => new Axis(start, Math.max(now, start + 1), moments), [start, now, moments]);
  const span = Math.min(chosenSpan ?? usualSpan(timeline.lanes.length), axis.length);
  const latest = Math.max(0, axis.length - span);
  const from = scrubbedTo === undefined ? latest : Math.min(pannedTo, latest);
  const viewport = useMemo((): Viewport => ({ axis, from, span }), [axis, from, span]);

  const at = scrubbedTo ?? now;
  const happening = marks.findLast((mark) => mark.at <= at)?.text;
  const when = scrubbedTo === undefined ? 'Now' : `${timeOfDay(at)}, ${duration(now - at)} ago`;

  function show(time: number): void {
    const place = axis.placeOf(time);
    setPannedTo(clamp(from, place - span, place));
    scrubTo(time < now ? time : null);
  }

  function zoom(factor: number): void {
    setChosenSpan(span * factor);
    setPannedTo(Math.max(0, axis.placeOf(at) - (span * factor) / 2));
  }

  function drag(event: PointerEvent): void {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const box = slider.current!.getBoundingClientRect();
    show(axis.timeAt(from + clamp((event.clientX - box.left) / box.width, -PULL, 1 + PULL) * span));
  }

  function grab(event: PointerEvent): void {
    if (event.button !== 0 || event.clientX < slider.current!.getBoundingClientRect().left) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    slider.current!.focus({ preventScroll: true });
    drag(event);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const stops = [...new Set([...moments, ...marks.map((mark) => mark.at)])].sort((a, b) => a - b);
    const count = event.shiftKey ? MOMENTS_A_JUMP : 1;
    const back = stops.filter((time) => time > start && time < at).at(-count) ?? start;
    const on = stops.filter((time) => time > at)[count - 1] ?? now;
    const keys = { ArrowLeft: back, ArrowDown: back, ArrowRight: on, ArrowUp: on, Home: start, End: now, Escape: now };
    const target = (keys as Record<string, number>)[event.key];
    if (target === undefined) return;
    event.preventDefault();
    show(target);
  }

  function leave(call: () => void): void {
    call();
    // The pressed button is about to disappear, so the focus needs another place.
    slider.current!.focus({ preventScroll: true });
  }

  return (
    <>
      <div ref={scroller} className="drawer-scroll" tabIndex={everyName ? 0 : undefined}>
        <div
          className="timeline"
          data-every-name={everyName}
          onPointerDown={grab}
          onPointerMove={drag}
          onMouseDown={(e) => e.preventDefault()}
        >
          <div className="ruler">
            <span className="lane-name">{timeOfDay(axis.timeAt(from))}</span>
            <div
              ref={slider}
              className="track"
              role="slider"
              tabIndex={0}
              aria-label="Moment shown"
              aria-valuemin={0}
              aria-valuemax={Math.round((now - start) / 1000)}
              aria-valuenow={Math.round((at - start) / 1000)}
              aria-valuetext={scrubbedTo === undefined ? when : `${when}. ${happening ?? ''}`}
              onKeyDown={onKeyDown}
            >
              <Ticks ticks={ticksOf(viewport, Math.max(1, width / (TICK * rem)))} viewport={viewport} />
              <Marks marks={marks} viewport={viewport} />
            </div>
          </div>
          <Lanes
            timeline={timeline}
            viewport={viewport}
            namedEvery={everyName ? 1 : lanesToAName}
            namePrefix={namePrefix}
            dropsDomain={dropsDomain}
          />
          <div className="playhead" data-past={scrubbedTo !== undefined}>
            <i style={{ left: `${clamp(across(viewport, scrubbedTo ?? Infinity), 0, 100)}%` }} />
          </div>
        </div>
      </div>
      <p className="timeline-caption" title={happening}>
        <b>{when}</b> {happening ?? 'Drag along the timeline to see the cluster as it was.'}
      </p>
      <div className="drawer-footer">
        {scrubbedTo === undefined ? (
          <Legend timeline={timeline} />
        ) : (
          <div className="button-row">
            <Button
              className="primary small"
              label="Resume from here"
              icon={History}
              onClick={() => leave(() => attempt(lab.resumeFrom(scrubbedTo)))}
            />
            <Button className="small" label="Back to now" icon={SkipForward} onClick={() => leave(() => show(now))} />
          </div>
        )}
        {lanesToAName > 1 && (
          <Button
            className="quiet small"
            label="Name every node"
            icon={Rows3}
            iconOnly
            aria-pressed={everyName}
            onClick={() => setEveryName(!everyName)}
          />
        )}
        <Button
          className="quiet small"
          label="Zoom out"
          icon={ZoomOut}
          iconOnly
          disabled={span >= axis.length}
          onClick={() => zoom(2)}
        />
        <Button
          className="quiet small"
          label="Zoom in"
          icon={ZoomIn}
          iconOnly
          disabled={span <= SHORTEST_SPAN}
          onClick={() => zoom(0.5)}
        />
      </div>
    </>
  );
}

export function Timeline(): ReactNode {
  const timeline = useLab((state) => state.timeline);
  const feed = useLab((state) => state.feed);
  return timeline && feed && <Chart timeline={timeline} feed={feed} />;
}
