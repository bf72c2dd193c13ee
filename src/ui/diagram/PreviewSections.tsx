import { Fragment, type ReactNode } from 'react';
import type { PreviewSection } from '../../protocol/diagram';
import { Ticked } from '../controls/Ticked';

export function PreviewSections({ sections }: { sections: PreviewSection[] }): ReactNode {
  return sections.map(({ heading, items, note }) => (
    <Fragment key={heading}>
      <h4>{heading}</h4>
      <ul>
        {[...new Set(items)].map((item) => (
          <li key={item}>
            <Ticked text={item} />
          </li>
        ))}
      </ul>
      {note && <p>{note}</p>}
    </Fragment>
  ));
}
