import type { ReactNode } from 'react';
import type { DiagramView, NodeView } from '../../protocol/diagram';
import { GroupHeading } from './GroupHeading';
import { nodesByGroup } from './groups';
import { MOST_FLOWCHART_NODES } from './layout';
import * as say from './wording';

interface Props {
  view: DiagramView;
  /** Absent while the table is only there to be read out. */
  onSelect?(name: string): void;
}

function nodeFacts(node: NodeView): string[] {
  return [
    ...node.taints.map((taint) => `taint ${say.taintText(taint)}`),
    ...node.labels.filter((label) => label.relevant).map(say.labelText),
    ...(node.otherPodCount > 0 ? [say.otherPodsText(node)] : []),
  ];
}

/** Everything that the picture shows: a row for each Pod, and for each node that has none. */
export function NodeTable({ view, onSelect }: Props): ReactNode {
  const changes = say.previewChanges(view);
  const groups = nodesByGroup(view.nodes.length > MOST_FLOWCHART_NODES ? view : { ...view, grouping: undefined });
  return (
    <table className="node-table" aria-label="Pods by node">
      <thead>
        <tr>
          {['Node', 'Pod', 'Status', 'Image', 'Notes'].map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      {groups.map(({ group, nodes }) => (
        <tbody key={group?.name ?? ''}>
          {group && (
            <tr>
              <th scope="rowgroup" colSpan={5}>
                <GroupHeading view={view} group={group} />
              </th>
            </tr>
          )}
          {nodes.flatMap((node) => {
            const change = changes.get(node.name);
            return (node.pods.length > 0 ? node.pods : [undefined]).map((pod, index) => (
              <tr key={`${node.name} ${index}`}>
                <th scope="row">
                  {onSelect ? (
                    <button
                      type="button"
                      className="diagram-link"
                      data-node={node.name}
                      onClick={() => onSelect(node.name)}
                    >
                      {node.name}
                    </button>
                  ) : (
                    node.name
                  )}
                </th>
                <td>{pod?.name ?? 'No Pod'}</td>
                <td className={say.placementTone({ ...node, pods: pod ? [pod] : [] })}>
                  {pod && `${pod.status} ${pod.ready}`}
                </td>
                <td>
                  {pod?.images.join(', ')} {pod && <small>{say.revisionText(pod)}</small>}
                </td>
                <td>
                  <b className={say.nodeTone(node)}>{say.nodeHeadline(node)}</b>
                  {node.verdict?.reason && `: ${node.verdict.reason}`} <small>{nodeFacts(node).join('; ')}</small>{' '}
                  {change && <i className="preview">{say.changeText(change)}</i>}
                </td>
              </tr>
            ));
          })}
        </tbody>
      ))}
    </table>
  );
}
