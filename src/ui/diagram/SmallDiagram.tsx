import type { ReactNode } from 'react';
import type { DiagramView, NodeChange, NodeView } from '../../protocol/diagram';
import { countOf, type Grouping } from '../../protocol/groups';
import { nodeFacts } from './cards';
import { groupTone, verdictGrouping } from './groups';
import { usePresence } from './presence';
import * as say from './wording';

interface Props {
  view: DiagramView;
  simple: boolean;
  still: boolean;
}

const MOST_NAMED = 5;
const MOST_MARKS = 20;
const MOST_BESIDE = 3;

function NodePods({ node, change, still }: { node: NodeView; change?: NodeChange; still: boolean }): ReactNode {
  const drawn = usePresence(node.pods.slice(-1), still);
  const preview = change && `${say.CHANGES[change.action].mark} ${change.action}`;
  return (
    <div className="small-pods">
      {drawn.length === 0 && (
        <span className={change ? 'preview' : say.placementTone(node)}>{preview ?? 'No Pod'}</span>
      )}
      {drawn.map(({ item, phase }) => {
        const pod = phase === 'leaving' ? say.asDeleted(item) : item;
        return (
          <span key={pod.name} className={`pod ${change ? 'preview' : say.podTone(pod)}`} data-phase={phase}>
            {preview ?? say.podHeadline(pod)}
          </span>
        );
      })}
    </div>
  );
}

/** One line under the Pod: the Deployment's Pods, then the most telling fact. */
function Extras({ view, node, simple }: { view: DiagramView; node: NodeView; simple: boolean }): ReactNode {
  const pods = node.besidePods ?? [];
  const [fact] = nodeFacts(view, node, simple);
  const taint = fact?.caption && { tolerated: '✓ taint', untolerated: '✕ taint' }[fact.kind as string];
  const image = view.daemonSet?.imageChanged && node.pods.at(-1)?.images[0];
  return (
    <div className="small-extras">
      {pods.length > MOST_BESIDE ? (
        <span className="beside">×{pods.length}</span>
      ) : (
        pods.map(({ name, state }) => (
          <span key={name} className={state === 'ready' ? 'beside' : state}>
            {view.beside?.name}
          </span>
        ))
      )}
      {image && fact?.kind !== 'untolerated' ? (
        <small>{image}</small>
      ) : (
        fact && <small data-kind={fact.kind}>{taint ?? (fact.caption || fact.wordings.at(-1))}</small>
      )}
    </div>
  );
}

function Named({ view, simple, still }: Props): ReactNode {
  const changes = say.previewChanges(view);
  return usePresence(view.nodes, still).map(({ item: node, phase }) => (
    <div key={node.name} className={`node-card ${say.nodeTone(node)}`} data-phase={phase}>
      <b className="keeps-end">
        <bdi>{say.shortName(view, node)}</bdi>
      </b>
      <NodePods key={view.daemonSet?.key} node={node} change={changes.get(node.name)} still={still} />
      <Extras view={view} node={node} simple={simple} />
    </div>
  ));
}

function Marks({ view }: Props): ReactNode {
  const changes = say.previewChanges(view);
  return view.nodes.map((node) => {
    const change = changes.get(node.name);
    return (
      <span key={node.name} className={change ? 'preview' : say.placementTone(node)}>
        {change ? say.CHANGES[change.action].mark : say.POD_MARKS[say.placementTone(node)]}
      </span>
    );
  });
}

/** The strip is cut off below, so groups with a gap come first. */
function Groups({ view, grouping }: { view: DiagramView; grouping: Grouping }): ReactNode {
  const isLive = verdictGrouping(view) !== undefined;
  return grouping.groups
    .toSorted((a, b) => Number(groupTone(a) === 'ready') - Number(groupTone(b) === 'ready'))
    .map((group) => (
      <span key={group.name} className={groupTone(group)}>
        {group.name} {isLive ? countOf(group) : `×${group.nodes.length}`}
      </span>
    ));
}

/** A strip that stays in view on a phone. The table beside it says the same to a screen reader. */
export function SmallDiagram(props: Props): ReactNode {
  const { view, simple } = props;
  const { daemonSet, beside } = view;
  const named = view.nodes.length <= MOST_NAMED;
  const grouping = view.nodes.length > MOST_MARKS && view.grouping;
  const misscheduled = daemonSet?.counts?.misscheduled;
  return (
    <>
      <div className="small-owners">
        <p className={say.daemonSetTone(view)}>
          <b>{daemonSet ? `DaemonSet ${daemonSet.name}` : 'No DaemonSet'}</b>{' '}
          <span>
            {daemonSet && say.countWordings(view, simple).at(beside ? -1 : -2)}
            {!simple && misscheduled ? ` · misscheduled ${misscheduled}` : ''}
          </span>
        </p>
        {beside && (
          <p className="beside">
            <b>Deployment {beside.name}</b> <span>{say.replicaWordings(beside).at(-1)}</span>
          </p>
        )}
      </div>
      <div className="small-diagram" data-named={named} aria-hidden>
        {named ? <Named {...props} /> : grouping ? <Groups view={view} grouping={grouping} /> : <Marks {...props} />}
      </div>
    </>
  );
}
