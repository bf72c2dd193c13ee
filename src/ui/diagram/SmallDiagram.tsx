import type { ReactNode } from 'react';
import type { DiagramView } from '../../protocol/diagram';
import { CHANGES, nodeTone, POD_MARKS, podTone, previewChanges, shortName, slotTone } from './wording';

const MOST_NAMED = 4;

/** A strip that stays in view on a phone. The table beside it says the same to a screen reader. */
export function SmallDiagram({ view }: { view: DiagramView }): ReactNode {
  const changes = previewChanges(view);
  const named = view.nodes.length <= MOST_NAMED;
  return (
    <div className="small-diagram" data-named={named} aria-hidden>
      {view.nodes.map((node) => {
        const change = changes.get(node.name);
        const pod = node.pods.at(-1);
        const mark = change ? CHANGES[change.action].mark : POD_MARKS[pod ? podTone(pod) : slotTone(node)];
        return (
          <div key={node.name} className={nodeTone(node)}>
            {named && <b>{shortName(view, node)}</b>}
            <span className={change ? 'preview' : slotTone(node)}>
              {mark} {named && (change ? change.action : (pod?.status ?? 'No Pod'))}
              {named && <small>{change?.reason ?? pod?.images[0] ?? node.verdict?.reason ?? '\u00a0'}</small>}
            </span>
          </div>
        );
      })}
    </div>
  );
}
