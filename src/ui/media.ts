import { useCallback, useMemo, useSyncExternalStore } from 'react';

/** Monaco cannot be used by touch, and a touch keyboard lacks keys that a shell needs. */
export const TOUCH = '(hover: none) and (pointer: coarse), (max-width: 480px)';

export function useMedia(query: string): boolean {
  const list = useMemo(() => matchMedia(query), [query]);
  const subscribe = useCallback(
    (changed: () => void) => {
      list.addEventListener('change', changed);
      return () => list.removeEventListener('change', changed);
    },
    [list],
  );
  return useSyncExternalStore(subscribe, () => list.matches);
}
