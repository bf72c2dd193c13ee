import type { DiagramView, NodeChange, Preview } from '../../protocol/diagram';
import { plural } from './wording';

const PHRASES: [NodeChange['action'], (count: number) => string][] = [
  ['add', (count) => `add ${plural(count, 'Pod')}`],
  ['replace', (count) => `replace ${plural(count, 'Pod')}`],
  ['remove', (count) => `remove ${plural(count, 'Pod')}`],
  ['outdate', (count) => `leave ${plural(count, 'Pod')} on the old template`],
  ['blocked', (count) => `be blocked on ${plural(count, 'node')}`],
];

const list = new Intl.ListFormat('en-GB');

export function previewSummary(view: DiagramView, preview: Preview): string {
  if (preview.outcome === 'refused') return `Apply would be refused: ${preview.message}`;
  if (preview.outcome === 'unchanged') return `Apply would change nothing in ${preview.key}.`;
  const effects = PHRASES.flatMap(([action, phrase]) => {
    const count = preview.changes.filter((change) => change.action === action).length;
    return count > 0 ? [phrase(count)] : [];
  });
  const named = preview.outcome === 'created' || preview.key !== view.daemonSet?.key;
  const subject = named ? [`${preview.outcome === 'created' ? 'create' : 'change'} ${preview.key}`] : [];
  const reverting = preview.reverts ? ['take back what was changed outside the file'] : [];
  return `Apply would ${list.format([...subject, ...reverting, ...(effects.length > 0 ? effects : ['not touch any Pod'])])}.`;
}
