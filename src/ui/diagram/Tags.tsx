import type { ReactNode } from 'react';
import { stackHeight, TAG, tagHeight } from './card-parts';
import type { Fact } from './cards';
import { fit, FONT_SIZE, textWidth } from './fit-text';
import type { Rect } from './layout';

const MARKS: Partial<Record<Fact['kind'], string>> = { tolerated: '✓ ', untolerated: '✕ ', taint: 'taint ' };
/** Of a tag's text, against the size that text is measured at. */
const SMALLER = 11 / FONT_SIZE;

/** A taint is a square-cornered bar across its node, and a label a pill as wide as its text. */
export function Tags({ facts, rect, centred }: { facts: Fact[]; rect: Rect; centred: boolean }): ReactNode {
  const captions = stackHeight(facts, true) <= rect.height + 0.5;
  const shown = facts.slice(0, captions ? undefined : Math.floor((rect.height + 0.5) / (TAG.height + TAG.gap)));
  return shown.map((fact, index) => {
    const height = tagHeight(fact, captions);
    const captioned = height > TAG.height;
    const mark = captioned && fact.kind === 'taint' ? '' : (MARKS[fact.kind] ?? '');
    const more = index === shown.length - 1 && facts.length > shown.length ? ` +${facts.length - shown.length}` : '';
    const room = (rect.width - 8) / SMALLER - textWidth(more);
    const text =
      fit(
        fact.wordings.map((each) => (captioned ? each : mark + each)),
        room,
      ) + more;
    const width = fact.caption ? rect.width : Math.min(rect.width, textWidth(text) * SMALLER + 14);
    const middle = rect.x + (centred ? rect.width : width) / 2;
    const y = rect.y + stackHeight(shown.slice(0, index), captions);
    return (
      <g key={`${fact.kind} ${fact.wordings[0]}`} className="tag" data-kind={fact.kind}>
        <title>{[fact.wordings[0], fact.caption].filter(Boolean).join(': ')}</title>
        <rect x={middle - width / 2} y={y} width={width} height={height} rx={fact.caption ? 2 : height / 2} />
        {captioned && (
          <text x={middle} y={y + 12.5} data-style="title">
            {fit([mark + fact.caption, mark + fact.caption?.replace('taint, ', '')], room, true)}{' '}
          </text>
        )}
        <text x={middle} y={y + height - 4.8}>
          {text}{' '}
        </text>
      </g>
    );
  });
}
