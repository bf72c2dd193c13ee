import { useEffect } from 'react';
import { create } from 'zustand';
import { attempt } from '../../notices';
import { lab, useLab } from '../../store';

/** The moment last asked for, until the worker shows it. Null is the present. */
const useWanted = create<{ at?: number | null }>(() => ({}));

/** One request at a time, so that a fast drag skips moments and never falls behind. */
async function catchUp(): Promise<void> {
  let sent: number | null | undefined;
  try {
    for (let { at } = useWanted.getState(); at !== undefined && at !== sent; { at } = useWanted.getState())
      await lab.scrub((sent = at));
  } finally {
    useWanted.setState({ at: undefined });
  }
}

export function scrubTo(at: number | null): void {
  const busy = useWanted.getState().at !== undefined;
  useWanted.setState({ at });
  if (!busy) attempt(catchUp());
}

/** The past moment on show, if any. Unmounting returns to the present, since no other control could. */
export function useScrubbedTo(): number | undefined {
  const wanted = useWanted(({ at }) => at);
  const shown = useLab(({ clock }) => clock?.scrubbedTo);
  useEffect(() => () => scrubTo(null), []);
  return wanted === undefined ? shown : (wanted ?? undefined);
}
