import { type DOMAttributes, type KeyboardEvent, type PointerEvent, useState } from 'react';
import type { Plot } from './plot';

/** How near a change must be to be picked, in pixels. */
const REACH = { mouse: 4, finger: 12 };

/** It holds a time and not a point, so that it stays where it is when a scrape moves the graph on. */
interface Cursor {
  time: number;
  /** The pointer's height. */
  y?: number;
}

/** The place in a graph whose values are read, by mouse, touch or keys. */
export function useCursor(plot: Plot): { cursor: Cursor | undefined; handlers: DOMAttributes<HTMLElement> } {
  const [cursor, setCursor] = useState<Cursor>();
  const hide = (): void => setCursor(undefined);

  function point({ currentTarget, clientX, clientY, pointerType }: PointerEvent<HTMLElement>): void {
    // The element reaches a little above and below the plot that holds it.
    const { left, top, width, height } = currentTarget.parentElement!.getBoundingClientRect();
    const reach = REACH[pointerType === 'mouse' ? 'mouse' : 'finger'];
    const time = plot.timeNear(((clientX - left) / width) * 100, (reach / width) * 100);
    setCursor({ time, y: ((clientY - top) / height) * 100 });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === 'Escape') return hide();
    const stops = plot.stops();
    const [first, last] = [stops[0]!, stops.at(-1)!];
    const from = cursor?.time ?? last;
    const back = stops.findLast((time) => time < from) ?? first;
    const on = stops.find((time) => time > from) ?? last;
    const time = { ArrowLeft: back, ArrowDown: back, ArrowRight: on, ArrowUp: on, Home: first, End: last }[event.key];
    if (time === undefined) return;
    event.preventDefault();
    setCursor({ time });
  }

  const handlers: DOMAttributes<HTMLElement> = {
    onPointerDown: point,
    onPointerMove: point,
    // A finger's reading stays once it lifts. The graph takes the focus, so that a tap elsewhere ends it.
    onPointerUp: ({ currentTarget }) => currentTarget.focus({ preventScroll: true }),
    onPointerLeave: ({ pointerType }) => pointerType === 'mouse' && hide(),
    onPointerCancel: hide,
    onFocus: () => setCursor((shown) => shown ?? { time: plot.stops().at(-1)! }),
    onBlur: hide,
    onKeyDown,
  };
  return { cursor, handlers };
}
