import type { ReactNode } from 'react';
import type { DiagramView, Preview } from '../../protocol/diagram';
import { Button } from '../controls/Button';
import { attempt } from '../notices';
import { lab, useLab } from '../store';
import { CopyMarkdown } from './CopyMarkdown';
import { forecastGrouping, isWorthGrouping } from './groups';
import { PreviewSections } from './PreviewSections';
import { Remedies } from './Remedies';
import { Sheet } from './Sheet';
import { useRemedies } from './useRemedies';
import { previewTone } from './wording';

interface Props {
  view: DiagramView;
  preview: Preview;
  simple: boolean;
  onClose(): void;
}

export function PreviewSheet({ view, preview, simple, onClose }: Props): ReactNode {
  const { summary, refusal, daemonSets, sections, outdated } = preview;
  const others = daemonSets.filter(({ key }) => key !== view.daemonSet?.key);
  const file = useLab(({ analysis }) => analysis?.name ?? 'a manifest');
  const offering = isWorthGrouping(view) && !simple && refusal === undefined;
  const offers = useRemedies('file', view, offering ? forecastGrouping(view) : undefined);
  const report = { title: `Forecast for ${file}`, summary, refusal, sections };
  const isKnown = !outdated && preview.outcome !== 'unknown';
  const copy = !simple && <CopyMarkdown report={isKnown ? report : undefined} offers={offers} />;
  // The changes follow the groups that they are for.
  const lead = sections.findIndex(({ groupsOf }) => groupsOf !== undefined && groupsOf === view.daemonSet?.key) + 1;
  return (
    <Sheet label="Preview" heading="If you apply this file" tools={copy} onClose={onClose}>
      <div className="preview-details" aria-busy={outdated}>
        <p className={previewTone(preview)}>{refusal === undefined ? summary : summary.replace(refusal, '')}</p>
        {refusal !== undefined && <pre>{refusal}</pre>}
        {others.map(({ key }) => (
          <Button key={key} className="small" label={`Show ${key}`} onClick={() => attempt(lab.follow(key))} />
        ))}
        <PreviewSections sections={sections.slice(0, lead)} />
        <Remedies offers={offers} />
        <PreviewSections sections={sections.slice(lead)} />
      </div>
    </Sheet>
  );
}
