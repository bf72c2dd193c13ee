import type { ReactNode } from 'react';
import type { DiagramView, Preview } from '../../protocol/diagram';
import { Button } from '../controls/Button';
import { attempt } from '../notices';
import { lab } from '../store';
import { PreviewSections } from './PreviewSections';
import { Sheet } from './Sheet';
import { previewTone } from './wording';

interface Props {
  view: DiagramView;
  preview: Preview;
  onClose(): void;
}

export function PreviewSheet({ view, preview, onClose }: Props): ReactNode {
  const { summary, refusal, daemonSets, sections, outdated } = preview;
  const others = daemonSets.filter(({ key }) => key !== view.daemonSet?.key);
  return (
    <Sheet label="Preview" heading="If you apply this file" onClose={onClose}>
      <div className="preview-details" aria-busy={outdated}>
        <p className={previewTone(preview)}>{refusal === undefined ? summary : summary.replace(refusal, '')}</p>
        {refusal !== undefined && <pre>{refusal}</pre>}
        {others.map(({ key }) => (
          <Button key={key} className="small" label={`Show ${key}`} onClick={() => attempt(lab.follow(key))} />
        ))}
        <PreviewSections sections={sections} />
      </div>
    </Sheet>
  );
}
