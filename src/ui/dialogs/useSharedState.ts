import { useEffect, useState } from 'react';
import type { SharedState } from '../../protocol/sharing';
import { messageOf } from '../notices';
import { lab, useLab } from '../store';
import { addressWith } from '../url';

/** Chat apps, mail and course platforms all pass a link of this length on whole. */
const SAFE_LENGTH = 1999;

export function shareAddress(state: string): string {
  const { lesson, stepId } = useLab.getState();
  return addressWith({ lesson: lesson!.id, step: stepId ?? undefined, state });
}

/** Undefined while it is being made or not `wanted`, and null if it is too large. */
export function useSharedState(wanted: boolean, withProgress: boolean): SharedState | Error | null | undefined {
  const [shared, setShared] = useState<SharedState | Error | null>();
  useEffect(() => {
    if (!wanted) return;
    lab
      .share({ withProgress, room: SAFE_LENGTH - shareAddress('').length })
      .then(setShared, (error: unknown) => setShared(new Error(messageOf(error))));
  }, [wanted, withProgress]);
  return wanted ? shared : undefined;
}
