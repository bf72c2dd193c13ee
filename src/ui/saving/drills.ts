import { parseDrillId } from '../../drills/id';
import { writeBookmark } from './bookmark';
import { clearSlot, usedSlots } from './slots';
import { readJson, writeText } from './storage';

const KEY = 'recent-drills';
const KEPT_DRILLS = 5;

/**
 * There are endlessly many drills, so only the latest keep their saves. A drill can always be rebuilt from its address.
 */
export function forgetOldDrills(opening: string): void {
  if (!parseDrillId(opening)) return;
  const stored = readJson(KEY);
  const recent = [...new Set([opening, ...(Array.isArray(stored) ? stored.map(String) : [])])];
  for (const id of recent.splice(KEPT_DRILLS)) {
    for (const slot of usedSlots(id)) clearSlot(id, slot);
    writeBookmark(id, undefined);
  }
  writeText(KEY, JSON.stringify(recent));
}
