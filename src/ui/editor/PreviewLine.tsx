import type { ReactNode } from 'react';
import { PreviewSections } from '../diagram/PreviewSections';
import { useLab } from '../store';

/** The preview under the editor, for a screen on which the diagram's own is in another tab. */
export function PreviewLine(): ReactNode {
  const preview = useLab(({ diagram }) => diagram?.preview);
  if (!preview) return null;
  const { outcome, outdated, summary, sections } = preview;
  // The drift banner tells of changes made outside the file, and Problem of a refusal that is current.
  if (outcome === 'reverts' || outcome === 'unchanged' || (outcome === 'refused' && !outdated)) return null;
  return (
    <details className="editor-preview" data-outcome={outcome} aria-busy={outdated}>
      <summary>
        <strong>{outdated ? 'Updating' : 'Preview'}:</strong> {summary}
      </summary>
      <PreviewSections sections={sections} />
    </details>
  );
}
