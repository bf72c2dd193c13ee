import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DiagramView, NodeView } from '../../protocol/diagram';
import { Button } from '../controls/Button';
import { Gates } from './GateList';
import { NodeControls } from './NodeControls';
import { Sheet } from './Sheet';
import { changeText, nodeHeadline, nodeTone, previewChanges, shortName, withoutDomains } from './wording';

interface Props {
  view: DiagramView;
  node: NodeView;
  onSelect(name: string): void;
  onClose(): void;
}

export function NodeSheet({ view, node, onSelect, onClose }: Props): ReactNode {
  const { verdict } = node;
  const change = previewChanges(view).get(node.name);
  const step = (by: number): void =>
    onSelect((view.nodes.at((view.nodes.indexOf(node) + by) % view.nodes.length) ?? node).name);
  const heading = (
    <>
      {shortName(view, node)} <span className={nodeTone(node)}>{nodeHeadline(node)}</span>
    </>
  );
  const tools = (
    <>
      <Button className="quiet small" iconOnly icon={ChevronLeft} label="Previous node" onClick={() => step(-1)} />
      <Button className="quiet small" iconOnly icon={ChevronRight} label="Next node" onClick={() => step(1)} />
    </>
  );
  return (
    <Sheet label={`Node ${node.name}`} heading={heading} tools={tools} onClose={onClose}>
      <div className="node-verdict">
        {view.concealed && <p>The reasons are hidden for now, so that you can work them out.</p>}
        {verdict?.reason && (
          <p className="node-reason">
            {node.pods.length === 0 ? 'No Pod' : 'Its Pod'}: {withoutDomains(verdict.reason)}
            {verdict.deadline !== undefined && ` (at ${new Date(verdict.deadline).toISOString().slice(11, 19)})`}
          </p>
        )}
        {change && <p className="preview">{changeText(change)}</p>}
        {verdict && view.daemonSet && <Gates gates={verdict.gates} daemonSetKey={view.daemonSet.key} />}
      </div>
      {view.nodesConcealed ? (
        <p>
          See its labels, taints and Pods with <code>kubectl describe node {node.name}</code>.
        </p>
      ) : (
        <NodeControls node={node} namespace={view.daemonSet?.namespace ?? ''} />
      )}
    </Sheet>
  );
}
