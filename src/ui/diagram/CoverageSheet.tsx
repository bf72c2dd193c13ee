import type { ReactNode } from 'react';
import type { DiagramView } from '../../protocol/diagram';
import { groupLine, type Grouping } from '../../protocol/groups';
import { CopyMarkdown } from './CopyMarkdown';
import { coverageSentence } from './groups';
import { PreviewSections } from './PreviewSections';
import { Remedies } from './Remedies';
import { Sheet } from './Sheet';
import { useRemedies } from './useRemedies';

interface Props {
  view: DiagramView;
  grouping: Grouping;
  onClose(): void;
}

/** Where the DaemonSet on show has a ready Pod, why not elsewhere, and what would change that. */
export function CoverageSheet({ view, grouping, onClose }: Props): ReactNode {
  const offers = useRemedies('cluster', view, grouping);
  const summary = coverageSentence(grouping);
  const sections = [{ heading: `By ${grouping.by}`, items: grouping.groups.map(groupLine) }];
  const report = { title: `DaemonSet ${view.daemonSet?.key}`, summary, sections };
  return (
    <Sheet
      label="Coverage"
      heading="Where it runs"
      tools={<CopyMarkdown report={report} offers={offers} />}
      onClose={onClose}
    >
      <p>{summary}</p>
      <Remedies offers={offers} />
      <PreviewSections sections={sections} />
    </Sheet>
  );
}
