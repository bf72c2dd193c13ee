import { useEffect, useState } from 'react';
import type { SharedState } from '../../protocol/sharing';
import { messageOf } from '../notices';
import { lab, useLab } from '../store';
import { addressWith } from '../url';

/** Chat apps, mail and course platforms all pass a link of this length on whole. */
const SAFE_LENGTH = 1999;

export const PACKING = 'Packing the cluster…';

/** Neither is set while the cluster is being packed. */
export interface Packed {
  shared?: SharedState;
  /** Why there will be none, in words for the learner. */
  refusal?: string;
  tooLarge?: boolean;
}

export function shareAddress({ state, step }: Pick<SharedState, 'state' | 'step'>): string {
  return addressWith({ lesson: useLab.getState().lesson!.id, step, state });
}

async function pack(withProgress: boolean): Promise<Packed> {
  // A past moment may be of any step.
  const ids = useLab.getState().wholeLesson!.steps.map(({ id }) => id);
  const step = ids.toSorted((a, b) => a.length - b.length).at(-1);
  try {
    const shared = await lab.share({ withProgress, room: SAFE_LENGTH - shareAddress({ state: '', step }).length });
    return shared ? { shared } : { refusal: 'This cluster and its files are too large for a link.', tooLarge: true };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}

/** Packs the moment on show afresh each time that it comes to be `wanted`. */
export function useSharedState(wanted: boolean, withProgress: boolean): Packed {
  const [packed, setPacked] = useState<Packed>({});
  useEffect(() => {
    if (!wanted) return;
    let current = true;
    void pack(withProgress).then((result) => current && setPacked(result));
    return () => {
      current = false;
      setPacked({});
    };
  }, [wanted, withProgress]);
  return wanted ? packed : {};
}
