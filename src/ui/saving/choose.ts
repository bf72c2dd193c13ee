import { shortHash } from '../../base/hash';
import { IS_FRAMED } from '../url';
import type { Entry } from './saved-work';
import type { TabMemory } from './tab';
import { visitOf } from './work';

/** What a page opens with. With neither `entry` nor `follow`, it is the step's starting state. */
export interface Choice {
  entry?: Entry;
  /** A link to open. */
  follow?: string;
  /** A link to offer, since the learner's own work is on show. */
  offer?: string;
}

/** A tab goes on with what it had. Otherwise the latest work comes first, and a link waits to be asked for. */
export function choose(entries: Entry[], tab: TabMemory, linkInAddress: string | undefined): Choice {
  const mine =
    entries.find(({ work }) => visitOf(work) === tab.visit) ?? entries.find(({ work }) => work.id === tab.id);
  const link = linkInAddress ?? (mine ? undefined : tab.link);
  if (link === undefined) return { entry: mine ?? entries[0] };
  if (entries.length === 0 || (!mine && link === tab.link)) return { follow: link };
  if (!IS_FRAMED) return { entry: mine ?? entries[0], offer: link };
  // An embed's address is the same on every visit, so there a link that has been worked on asks for nothing.
  const begun = entries.find(({ work }) => work.link === shortHash(link));
  return { entry: mine ?? begun ?? entries[0], offer: begun ? undefined : link };
}
