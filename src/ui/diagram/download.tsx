import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { DiagramView } from '../../protocol/diagram';
import { download } from '../download';
import { drawFrame } from './frame';
import { layoutFor, MOST_FLOWCHART_NODES } from './layout';
import { Picture } from './Picture';
import { mermaidSource } from './source';

const SHAPE = ['fill', 'stroke', 'stroke-width', 'stroke-dasharray', 'opacity'];
const TEXT = ['fill', 'font-family', 'font-size', 'font-weight', 'font-style', 'text-anchor'];

/** A file cannot lean on the page's style sheet, so each class gets the colours that it has in `pane`. */
function styledSource(view: DiagramView, pane: HTMLElement): string {
  const source = mermaidSource(view);
  const probe = pane.appendChild(document.createElement('span'));
  const value = (name: string): string => getComputedStyle(probe).getPropertyValue(name).trim();
  const classes = new Set(Array.from(source.matchAll(/^ *class \w+ (\w+)$/gm), ([, name = '']) => name));
  const styles = [...classes].map((name) => {
    probe.className = name;
    const dashes = value('--dashes') && `,stroke-dasharray:${value('--dashes')}`;
    return `  classDef ${name} fill:${value('--fill')},stroke:${value('--line')},color:${value('--text')}${dashes}\n`;
  });
  probe.remove();
  return source + styles.join('');
}

/** Writes what the style sheet gives each element into its attributes, which every SVG viewer reads. */
function standalone(svg: SVGSVGElement): string {
  for (const element of svg.querySelectorAll<SVGElement>('g, rect, path, text')) {
    const style = getComputedStyle(element);
    const names = element.tagName === 'g' ? [] : element.tagName === 'text' ? TEXT : SHAPE;
    for (const name of names) element.setAttribute(name, style.getPropertyValue(name));
    if (element.style.transform) element.setAttribute('transform', element.style.transform.replaceAll('px', ''));
    element.style.removeProperty('transform');
  }
  svg.style.background = getComputedStyle(svg).getPropertyValue('--surface');
  return new XMLSerializer().serializeToString(svg);
}

/** The picture at rest, drawn afresh with room for every node, whatever the pane shows. */
async function svgOf(view: DiagramView, simple: boolean, pane: HTMLElement): Promise<string> {
  const count = view.nodes.length;
  const size =
    count > MOST_FLOWCHART_NODES
      ? { width: 640, height: 60 + Math.ceil(count / 2) * 72 }
      : { width: 1280, height: count > 6 ? 900 : 640 };
  const frame = await drawFrame(layoutFor(size, count, { beside: view.beside !== undefined, simple }), count);
  const holder = pane.appendChild(Object.assign(document.createElement('div'), { hidden: true }));
  const root = createRoot(holder);
  try {
    flushSync(() => root.render(<Picture view={view} frame={frame} simple={simple} still />));
    return standalone(holder.querySelector('svg')!);
  } finally {
    root.unmount();
    holder.remove();
  }
}

export async function downloadDiagram(
  view: DiagramView,
  simple: boolean,
  pane: HTMLElement,
  format: 'svg' | 'mmd',
): Promise<void> {
  const [text, type] =
    format === 'svg' ? [await svgOf(view, simple, pane), 'image/svg+xml'] : [styledSource(view, pane), 'text/plain'];
  download(`${view.daemonSet?.name ?? 'cluster'}.${format}`, text, type);
}
