import { FileCode, ImageDown, Plus, Table2 } from 'lucide-react';
import { useLayoutEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import { flushSync } from 'react-dom';
import type { DiagramView } from '../../protocol/diagram';
import { Button } from '../controls/Button';
import { attempt } from '../notices';
import { lab, runCommand, useLab } from '../store';
import { useAnnouncement } from './announce';
import { ADD_NODE } from './commands';
import './diagram.css';
import { downloadDiagram } from './download';
import { Flowchart } from './Flowchart';
import { Footer } from './Footer';
import { MOST_FLOWCHART_NODES, type Size } from './layout';
import { NodeGrid } from './NodeGrid';
import { NodeSheet } from './NodeSheet';
import { NodeTable } from './NodeTable';
import { PreviewSheet } from './PreviewSheet';
import './sheet.css';
import { SmallDiagram } from './SmallDiagram';
import { countWords } from './wording';

/** Undefined until the element has been laid out. A hidden element keeps its last size. */
function useSize(ref: RefObject<HTMLElement | null>): Size | undefined {
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      if (width > 0 && height > 0) setSize({ width, height });
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref]);
  return size;
}

function Picker({ view: { choices, daemonSet } }: { view: DiagramView }): ReactNode {
  const key = daemonSet?.key ?? '';
  return (
    <select aria-label="DaemonSet to show" value={key} onChange={(event) => attempt(lab.follow(event.target.value))}>
      {!daemonSet && <option value="">No DaemonSet</option>}
      {choices.map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  );
}

function Summary({ view: { daemonSet }, hidden }: { view: DiagramView; hidden: boolean }): ReactNode {
  if (!daemonSet) return null;
  const { key, counts, strategy } = daemonSet;
  const misscheduled = counts?.misscheduled ? [`misscheduled ${counts.misscheduled}`] : [];
  return (
    <p className={hidden ? 'visually-hidden' : `diagram-summary ${counts ? 'controller' : 'preview'}`}>
      <b>DaemonSet {key}</b> <small>{strategy}</small>{' '}
      <span>{counts ? [...countWords(counts), ...misscheduled].join(' · ') : 'does not exist until you apply'}</span>
    </p>
  );
}

function Diagram({ view }: { view: DiagramView }): ReactNode {
  const pane = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLDivElement>(null);
  const size = useSize(canvas);
  const news = useAnnouncement(view);
  const [asTable, setAsTable] = useState(false);
  const [open, setOpen] = useState<{ node: string } | 'preview'>();
  const node = typeof open === 'object' ? view.nodes.find(({ name }) => name === open.node) : undefined;
  const preview = open === 'preview' ? view.preview : undefined;
  if (open && !node && !preview) setOpen(undefined);

  const large = view.nodes.length > MOST_FLOWCHART_NODES;
  const Picture = large ? NodeGrid : Flowchart;
  const select = (name: string): void => setOpen({ node: name });
  const download = (format: 'svg' | 'mmd'): void => attempt(downloadDiagram(view, pane.current!, format));

  function close(): void {
    // What opened the sheet may be covered by it, and cannot take the focus until it is gone.
    flushSync(() => setOpen(undefined));
    pane.current
      ?.querySelector<HTMLElement>(node ? `[data-node="${CSS.escape(node.name)}"]` : '[data-preview]')
      ?.focus();
  }

  return (
    <div ref={pane} className="diagram">
      <div className="pane-bar">
        <h2 className="pane-title">Cluster</h2>
        <Picker view={view} />
        <Button className="quiet small" iconOnly icon={Plus} label="Add a node" onClick={() => runCommand(ADD_NODE)} />
        <Button
          className="quiet small"
          iconOnly
          icon={Table2}
          label="Show as a table"
          aria-pressed={asTable}
          onClick={() => setAsTable(!asTable)}
        />
        <Button
          className="quiet small"
          iconOnly
          icon={ImageDown}
          label="Download as SVG"
          onClick={() => download('svg')}
        />
        <Button
          className="quiet small"
          iconOnly
          icon={FileCode}
          label="Download Mermaid source"
          onClick={() => download('mmd')}
        />
      </div>
      <div className="diagram-body">
        <div className="diagram-picture">
          <Summary view={view} hidden={!large && !asTable} />
          <div ref={canvas} className="diagram-canvas">
            <div className="diagram-scroller">
              {asTable ? (
                <NodeTable view={view} onSelect={select} />
              ) : (
                size && <Picture view={view} size={size} selected={node?.name} onSelect={select} />
              )}
            </div>
          </div>
        </div>
        {node && <NodeSheet view={view} node={node} onSelect={select} onClose={close} />}
        {preview && <PreviewSheet view={view} preview={preview} onClose={close} />}
      </div>
      <Footer view={view} onDetails={() => setOpen('preview')} />
      <div className="visually-hidden">
        {!asTable && !large && <NodeTable view={view} />}
        <p aria-live="polite">{news}</p>
      </div>
    </div>
  );
}

function Small({ view }: { view: DiagramView }): ReactNode {
  const news = useAnnouncement(view);
  return (
    <div className="diagram is-small">
      <Summary view={view} hidden={false} />
      <SmallDiagram view={view} />
      <div className="visually-hidden">
        <NodeTable view={view} />
        <p aria-live="polite">{news}</p>
      </div>
    </div>
  );
}

export default function DiagramPane({ small }: { small?: boolean }): ReactNode {
  const view = useLab((state) => state.diagram);
  if (!view) return <p className="diagram-message">Starting the cluster…</p>;
  return small ? <Small view={view} /> : <Diagram view={view} />;
}
