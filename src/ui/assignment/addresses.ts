import type { LoadedPart } from '../../classwork/parts';
import { keepVisitOpen } from '../embedding/platform';
import { linkTo } from '../url';

/** With no part, the list of parts. */
export function addressOf(part: LoadedPart | undefined): string {
  return linkTo({ lesson: part?.whole.id, part: part && String(part.place + 1) });
}

/** Adds nothing to the browser's history, which an embedded lab shares with the page round it. */
export function goToPart(part: LoadedPart | undefined): void {
  keepVisitOpen();
  location.replace(addressOf(part));
}
