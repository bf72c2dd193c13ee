import type { ReactNode } from 'react';
import type { DiagramView, Preview } from '../../protocol/diagram';
import { Button } from '../controls/Button';
import { attempt } from '../notices';
import { lab } from '../store';
import { previewSummary } from './preview-summary';
import { Sheet } from './Sheet';
import { changeText } from './wording';

interface Props {
  view: DiagramView;
  preview: Preview;
  onClose(): void;
}

function Items({ heading, items }: { heading: string; items: string[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <>
      <h4>{heading}</h4>
      <ul>
        {items.map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    </>
  );
}

export function PreviewSheet({ view, preview, onClose }: Props): ReactNode {
  return (
    <Sheet label="Preview" heading="If you apply this file" onClose={onClose}>
      {preview.outcome === 'refused' ? (
        <>
          <p>Apply would be refused:</p>
          <pre>{preview.message}</pre>
        </>
      ) : (
        <>
          <p className="preview">{previewSummary(view, preview)}</p>
          {preview.key !== view.daemonSet?.key && (
            <Button className="small" label={`Show ${preview.key}`} onClick={() => attempt(lab.follow(preview.key))} />
          )}
          <Items heading="Not in the file, but kept" items={preview.surviving} />
          {preview.surviving.length > 0 && (
            <p>
              Apply removes only what an earlier Apply set. To be rid of such a field, patch it away, or put it in the
              file, apply, and then take it out.
            </p>
          )}
          <Items heading="Warnings" items={preview.warnings} />
          <Items
            heading="Node by node"
            items={preview.changes.map((change) => `${change.node}: ${changeText(change)}`)}
          />
        </>
      )}
    </Sheet>
  );
}
