import { ArrowDownToLine, ChevronDown, ChevronUp, GitCompareArrows } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Drift } from '../../protocol/file-analysis';
import type { FileState } from '../../protocol/state';
import { Button } from '../controls/Button';
import { useLab } from '../store';
import { changeFile } from './files';
import { Hunks } from './Hunks';

function Difference({ drift }: { drift: Drift }): ReactNode {
  return (
    <div className="difference" role="group" aria-label="Difference" tabIndex={0}>
      <p>{drift.objects.join(', ')}: + in the cluster, - in the file</p>
      <Hunks hunks={drift.hunks} />
    </div>
  );
}

export function DriftBanner({ file, onBroughtIn }: { file: FileState; onBroughtIn(): void }): ReactNode {
  const analysis = useLab((state) => (state.analysis?.name === file.name ? state.analysis : null));
  const [open, setOpen] = useState(false);
  const drift = analysis?.drift;
  if (!drift) return null;

  function bringIn({ text, hunks }: Drift): void {
    changeFile(file.name, { before: file.text, text, hunks });
    onBroughtIn();
  }

  return (
    <div className="drift tone-amber" role="group" aria-label="Drift">
      <div className="editor-banner">
        <p role="status">
          <GitCompareArrows aria-hidden />
          <span>The cluster has changes that this file lacks.</span>
        </p>
        <Button
          className="quiet small"
          label="Difference"
          icon={open ? ChevronDown : ChevronUp}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        />
        {/* The banner stays between a keystroke and its analysis, so that the editor does not jump. */}
        <Button
          className="small"
          label="Bring into file"
          icon={ArrowDownToLine}
          disabled={analysis.text !== file.text}
          onClick={() => bringIn(drift)}
        />
      </div>
      {open && <Difference drift={drift} />}
    </div>
  );
}
