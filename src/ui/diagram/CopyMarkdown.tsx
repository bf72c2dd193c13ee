import type { ReactNode } from 'react';
import { asMarkdown, type Report } from '../../protocol/markdown';
import { CopyButton } from '../controls/CopyButton';
import { changesOf } from './Remedies';
import type { Offer } from './useRemedies';

/** It holds the changes that have been found so far, as the sheet does. */
export function CopyMarkdown({ report, offers }: { report?: Omit<Report, 'changes'>; offers: Offer[] }): ReactNode {
  const text = report && asMarkdown({ ...report, changes: changesOf(offers) });
  return <CopyButton format="Markdown" text={text} />;
}
