import type { CSSProperties, ReactNode } from 'react';
import { LINE_HEIGHT, type Line } from './cards';
import type { Rect } from './layout';

interface Props {
  rect: Rect;
  className: string;
  lines: Line[];
  phase?: string;
  /** The whole of what the lines may cut short. */
  tooltip?: string;
  /** Drawn from the box's centre. */
  children?: ReactNode;
}

/** As a style, so that a change of place is a transition. */
export function at(x: number, y: number): CSSProperties {
  return { transform: `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)` };
}

/** A rounded box with centred lines. */
export function Box({ rect: { x, y, width, height }, className, lines, phase, tooltip, children }: Props): ReactNode {
  return (
    <g className="placed" style={at(x + width / 2, y + height / 2)}>
      <g className={`box ${className}`} data-phase={phase}>
        {tooltip && <title>{tooltip}</title>}
        <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={Math.min(8, height / 3)} />
        {lines.map(({ text, style }, index) => (
          <text key={index} data-style={style} y={(index - (lines.length - 1) / 2) * LINE_HEIGHT + 4}>
            {text}{' '}
          </text>
        ))}
        {children}
      </g>
    </g>
  );
}
