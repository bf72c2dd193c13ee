import { useEffect, useState } from 'react';

/** As long as the `leave` animations in motion.css. */
const LEAVING_MS = 1100;

export interface Present<T> {
  item: T;
  /** One that is `leaving` is gone already, and is drawn as it was last seen. */
  phase: 'settled' | 'arriving' | 'replacing' | 'leaving';
}

/** What to draw once `items` are current. An item is `replacing` if it came while another was still leaving. */
export function nextPresence<T extends { name: string }>(drawn: Present<T>[], items: T[]): Present<T>[] {
  const names = new Set(items.map(({ name }) => name));
  const leaving = drawn.some(({ item }) => !names.has(item.name));
  const next = items.map((item): Present<T> => {
    const phase = drawn.find((each) => each.item.name === item.name)?.phase;
    if (!phase) return { item, phase: leaving ? 'replacing' : 'arriving' };
    return { item, phase: phase === 'leaving' ? 'arriving' : phase };
  });
  // Each keeps its place in the list, because an element that is moved starts its animation again.
  drawn.forEach(({ item }, index) => {
    if (!names.has(item.name)) next.splice(index, 0, { item, phase: 'leaving' });
  });
  return next;
}

/** Keeps what has gone in the picture for a moment, since a Pod can come and go faster than the eye follows. */
export function usePresence<T extends { name: string }>(items: T[], still: boolean): Present<T>[] {
  const settled = (): Present<T>[] => items.map((item) => ({ item, phase: 'settled' }));
  const [last, setLast] = useState(settled);
  const drawn = still ? settled() : nextPresence(last, items);
  if (JSON.stringify(drawn) !== JSON.stringify(last)) setLast(drawn);

  const gone = drawn.flatMap(({ item, phase }) => (phase === 'leaving' ? item.name : [])).join(' ');
  useEffect(() => {
    if (!gone) return undefined;
    const timer = setTimeout(() => setLast((all) => all.filter(({ phase }) => phase !== 'leaving')), LEAVING_MS);
    return () => clearTimeout(timer);
  }, [gone]);
  return drawn;
}
