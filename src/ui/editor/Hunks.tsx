import type { ReactNode } from 'react';
import type { Hunk } from '../../protocol/file-analysis';

const LINE_KINDS = {
  same: { Tag: 'span', sign: ' ' },
  added: { Tag: 'ins', sign: '+' },
  removed: { Tag: 'del', sign: '-' },
} as const;

/** The lines of a difference, for an element of the class `difference`. */
export function Hunks({ hunks }: { hunks: Hunk[] }): ReactNode {
  return hunks.map(({ line, lines }) => (
    <pre key={line}>
      {lines.map(({ type, text }, index) => {
        const { Tag, sign } = LINE_KINDS[type];
        return <Tag key={index}>{`${sign} ${text}`}</Tag>;
      })}
    </pre>
  ));
}
