import { type RefObject, useLayoutEffect, useState } from 'react';

/** In pixels. */
export interface ElementSize {
  width: number;
  height: number;
  /** The page's size of type, which presenter mode raises. */
  rem: number;
}

/** Undefined until the element has been laid out. A hidden element keeps its last size. */
export function useSize(ref: RefObject<HTMLElement | null>): ElementSize | undefined {
  const [size, setSize] = useState<ElementSize>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
      if (width > 0 && height > 0) setSize({ width, height, rem });
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref]);
  return size;
}
