import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import type { LoadedPart } from '../../classwork/parts';
import { IS_FRAMED, OPTIONS } from '../url';
import { addressOf, goToPart } from './addresses';

/** Without `to`, it leads to the list of parts. */
export function PartLink({ to, ...link }: { to?: LoadedPart } & ComponentProps<'a'>): ReactNode {
  function onClick(event: MouseEvent): void {
    if (!IS_FRAMED && !OPTIONS.scorm) return;
    event.preventDefault();
    goToPart(to);
  }
  return <a href={addressOf(to)} onClick={onClick} {...link} />;
}
