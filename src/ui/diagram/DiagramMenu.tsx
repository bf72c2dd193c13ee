import { Boxes, Ellipsis, EyeOff, FileCode, ImageDown, ListChecks, Plus, Table2, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DiagramView } from '../../protocol/diagram';
import { Button } from '../controls/Button';
import { Menu } from '../controls/Menu';
import { attempt } from '../notices';
import { lab, runCommand } from '../store';
import { ADD_NODE } from './commands';
import { verdictGrouping } from './groups';

interface Props {
  view: DiagramView;
  /** The bar has no button to add a node. */
  simple: boolean;
  asTable: boolean;
  onCoverage(): void;
  onToggleTable(): void;
  onDownload(format: 'svg' | 'mmd'): void;
}

export function DiagramMenu({ view, simple, asTable, onCoverage, onToggleTable, onDownload }: Props): ReactNode {
  const { beside, deployments } = view;
  return (
    <Menu label="Diagram options" icon={Ellipsis} className="small">
      {simple && <Button className="quiet" icon={Plus} label="Add a node" onClick={() => runCommand(ADD_NODE)} />}
      {!simple && verdictGrouping(view) && (
        <Button className="quiet" icon={ListChecks} label="Show where it runs, and why" onClick={onCoverage} />
      )}
      <Button
        className="quiet"
        icon={asTable ? Workflow : Table2}
        label={asTable ? 'Show as a picture' : 'Show as a table'}
        onClick={onToggleTable}
      />
      <Button className="quiet" icon={ImageDown} label="Download as SVG" onClick={() => onDownload('svg')} />
      <Button className="quiet" icon={FileCode} label="Download Mermaid source" onClick={() => onDownload('mmd')} />
      {beside && (
        <Button
          className="quiet"
          icon={EyeOff}
          label={`Hide Deployment ${beside.key}`}
          onClick={() => attempt(lab.showBeside(''))}
        />
      )}
      {deployments
        .filter((key) => key !== beside?.key)
        .map((key) => (
          <Button
            key={key}
            className="quiet"
            icon={Boxes}
            label={`Compare with Deployment ${key}`}
            onClick={() => attempt(lab.showBeside(key))}
          />
        ))}
    </Menu>
  );
}
