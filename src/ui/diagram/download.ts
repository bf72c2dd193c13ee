import type { DiagramView } from '../../protocol/diagram';
import { download } from '../download';
import { EXPORT_LAYOUT } from './layout';
import { draw } from './render';
import { mermaidSource } from './source';

const CLASSES = [
  'controller',
  'eligible',
  'tainted',
  'unselected',
  'neutral',
  'ready',
  'old',
  'starting',
  'terminating',
  'failing',
  'blocked',
  'absent',
  'preview',
];

/** A file cannot lean on the page's style sheet, so it gets the colours that each class has in `pane`. */
function styledSource(view: DiagramView, pane: HTMLElement): string {
  const probe = pane.appendChild(document.createElement('span'));
  const value = (name: string): string => getComputedStyle(probe).getPropertyValue(name).trim();
  const styles = CLASSES.map((name) => {
    probe.className = name;
    const dashes = value('--dashes') && `,stroke-dasharray:${value('--dashes')}`;
    return `  classDef ${name} fill:${value('--fill')},stroke:${value('--line')},color:${value('--text')}${dashes}\n`;
  });
  const links = `  linkStyle default stroke:${value('--grey-line')}\n`;
  probe.remove();
  return mermaidSource(view, EXPORT_LAYOUT) + styles.join('') + (view.nodes.length > 0 ? links : '');
}

export async function downloadDiagram(view: DiagramView, pane: HTMLElement, format: 'svg' | 'mmd'): Promise<void> {
  const source = styledSource(view, pane);
  const [text, type] = format === 'svg' ? [(await draw(source)).svg, 'image/svg+xml'] : [source, 'text/plain'];
  download(`${view.daemonSet?.name ?? 'cluster'}.${format}`, text, type);
}
