import { type ReactNode, useLayoutEffect, useRef } from 'react';

/** Below this share of the stage's type, scrolling is the lesser evil. */
const SMALLEST = 0.65;

function fit(pane: HTMLElement): void {
  for (let size = 1; size > SMALLEST - 0.01; size -= 0.05) {
    pane.style.fontSize = `${size}em`;
    if (pane.scrollHeight <= pane.clientHeight && pane.scrollWidth <= pane.clientWidth) return;
  }
}

interface Props {
  label: string;
  className: string;
  children: ReactNode;
}

/** A pane whose type shrinks until all of it is in view, since a clicker cannot scroll. */
export function Fitted({ label, className, children }: Props): ReactNode {
  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => fit(pane.current!), [children]);
  useLayoutEffect(() => {
    const element = pane.current!;
    const observer = new ResizeObserver(() => fit(element));
    observer.observe(element, { box: 'border-box' });
    return () => observer.disconnect();
  }, []);
  return (
    <section
      ref={pane}
      className={`pane fitted ${className}`}
      aria-label={label}
      tabIndex={0}
      // An image takes its room only once it has loaded.
      onLoad={({ currentTarget }) => fit(currentTarget)}
    >
      {children}
    </section>
  );
}
