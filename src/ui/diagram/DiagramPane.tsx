import { Grid2x2Plus, Plus } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import type { DiagramView } from '../../protocol/diagram';
import { Button } from '../controls/Button';
import { useMedia } from '../media';
import { attempt } from '../notices';
import { useTool } from '../presenter/tools';
import { useShownPanes } from '../shell/shown-panes';
import { useSize } from '../size';
import { isPresenting, lab, runCommand, useLab } from '../store';
import { AddNodes } from './AddNodes';
import { useAnnouncement } from './announce';
import { withoutExpectedTaints } from './cards';
import { ADD_NODE } from './commands';
import { CoverageSheet } from './CoverageSheet';
import './diagram.css';
import { DiagramMenu } from './DiagramMenu';
import { downloadDiagram } from './download';
import { Flowchart } from './Flowchart';
import { Footer } from './Footer';
import { verdictGrouping } from './groups';
import { MOST_FLOWCHART_NODES } from './layout';
import './motion.css';
import { NodeGrid } from './NodeGrid';
import { NodeSheet } from './NodeSheet';
import { NodeTable } from './NodeTable';
import './picture.css';
import { PreviewSheet } from './PreviewSheet';
import './sheet.css';
import './small.css';
import { SmallDiagram } from './SmallDiagram';
import { countWordings, daemonSetTone, replicaWordings } from './wording';

interface Props {
  view: DiagramView;
  simple: boolean;
  still: boolean;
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

function Summary({ view, simple, hidden }: { view: DiagramView; simple: boolean; hidden: boolean }): ReactNode {
  const { daemonSet, beside } = view;
  if (!daemonSet) return null;
  const { key, counts, strategy } = daemonSet;
  const misscheduled = counts?.misscheduled && !simple ? ` · misscheduled ${counts.misscheduled}` : '';
  return (
    <div className={hidden ? 'visually-hidden' : 'diagram-summaries'}>
      <p className={`diagram-summary ${daemonSetTone(view)}`}>
        <b>DaemonSet {key}</b> {!simple && <small>{strategy}</small>}{' '}
        <span>{countWordings(view, simple)[0] + misscheduled}</span>
      </p>
      {beside && (
        <p className="diagram-summary beside">
          <b>Deployment {beside.name}</b> <span>{replicaWordings(beside)[0]}</span>
        </p>
      )}
    </div>
  );
}

function Diagram({ view, simple, still }: Props): ReactNode {
  const pane = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLDivElement>(null);
  const size = useSize(canvas);
  const news = useAnnouncement(view);
  const [asTable, setAsTable] = useState(false);
  const [open, setOpen] = useState<{ node: string } | 'preview' | 'coverage' | 'pool'>();
  const node = typeof open === 'object' ? view.nodes.find(({ name }) => name === open.node) : undefined;
  const preview = open === 'preview' ? view.preview : undefined;
  const coverage = open === 'coverage' ? verdictGrouping(view) : undefined;
  if (open && open !== 'pool' && !node && !preview && !coverage) setOpen(undefined);

  // The stage needs its room back for the next beat.
  useEffect(() => useLab.subscribe(({ beat }, before) => beat !== before.beat && setOpen(undefined)), []);

  const large = view.nodes.length > MOST_FLOWCHART_NODES;
  const Drawing = large ? NodeGrid : Flowchart;
  const select = (name: string): void => setOpen({ node: name });
  const download = (format: 'svg' | 'mmd'): void => attempt(downloadDiagram(view, simple, pane.current!, format));

  function close(): void {
    setOpen(undefined);
    const find = (selector: string): HTMLElement | null | undefined => pane.current?.querySelector(selector);
    const opener = typeof open === 'object' ? `[data-node="${CSS.escape(open.node)}"]` : `[data-opens=${open}]`;
    (find(opener) ?? find('[popovertarget]'))?.focus();
  }

  return (
    <div ref={pane} className="diagram" data-outdated={view.preview?.outdated}>
      <div className="pane-bar">
        <h2 className="pane-title">Cluster</h2>
        {!simple && <Picker view={view} />}
        {!simple && (
          <Button
            className="quiet small"
            iconOnly
            icon={Plus}
            label="Add a node"
            onClick={() => runCommand(ADD_NODE)}
          />
        )}
        {!simple && (
          <Button
            className="quiet small"
            iconOnly
            icon={Grid2x2Plus}
            label="Add a pool of nodes"
            data-opens="pool"
            onClick={() => setOpen('pool')}
          />
        )}
        <DiagramMenu
          view={view}
          simple={simple}
          asTable={asTable}
          onCoverage={() => setOpen('coverage')}
          onToggleTable={() => setAsTable(!asTable)}
          onDownload={download}
        />
      </div>
      <div className="diagram-body">
        <div className="diagram-picture">
          <Summary view={view} simple={simple} hidden={!large && !asTable} />
          <div ref={canvas} className="diagram-canvas">
            <div className="diagram-scroller">
              {asTable ? (
                <NodeTable view={view} onSelect={select} />
              ) : (
                size && (
                  <Drawing
                    view={view}
                    simple={simple}
                    still={still}
                    size={size}
                    selected={node?.name}
                    onSelect={select}
                  />
                )
              )}
            </div>
          </div>
        </div>
        {node && <NodeSheet view={view} node={node} onSelect={select} onClose={close} />}
        {preview && <PreviewSheet view={view} preview={preview} simple={simple} onClose={close} />}
        {coverage && <CoverageSheet view={view} grouping={coverage} onClose={close} />}
        {open === 'pool' && <AddNodes onClose={close} />}
      </div>
      <Footer view={view} simple={simple} legend={large && !asTable} onDetails={setOpen} />
      <div className="visually-hidden">
        {!asTable && !large && <NodeTable view={view} />}
        <p aria-live="polite">{news}</p>
      </div>
    </div>
  );
}

function Small({ view, simple, still }: Props): ReactNode {
  const news = useAnnouncement(view);
  return (
    <div className="diagram is-small" data-outdated={view.preview?.outdated}>
      <SmallDiagram view={view} simple={simple} still={still} />
      <div className="visually-hidden">
        <NodeTable view={view} />
        <p aria-live="polite">{news}</p>
      </div>
    </div>
  );
}

/** `simple` is for someone who knows only Pods and Deployments: plain counts, and one menu as the only control. */
export default function DiagramPane({ small }: { small?: boolean }): ReactNode {
  const whole = useLab((state) => state.diagram);
  const panes = useShownPanes();
  const hidesTaints = !panes.includes('taints');
  const presenting = useLab(isPresenting);
  // A preview is of a file, which the room sees only while the editor is on the stage.
  const hidesPreview = useTool() !== 'editor' && presenting;
  const view = useMemo(() => {
    const shown = whole && hidesPreview ? { ...whole, preview: undefined } : whole;
    return shown && hidesTaints ? withoutExpectedTaints(shown) : shown;
  }, [whole, hidesTaints, hidesPreview]);
  const inThePast = useLab(({ clock }) => clock?.scrubbedTo !== undefined);
  // Prepare swaps the whole cluster. Showing the old Pods leave would say that they were deleted.
  const prepared = useLab(({ history }) => history.undo === 'Prepare');
  const still = useMedia('(prefers-reduced-motion: reduce)') || inThePast || prepared;
  if (!view) return <p className="diagram-message">Starting the cluster…</p>;
  const Pane = small ? Small : Diagram;
  return <Pane view={view} simple={!panes.includes('tools')} still={still} />;
}
