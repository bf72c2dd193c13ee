import { useCallback, useSyncExternalStore } from 'react';

/** Monaco cannot be used by touch, and a touch keyboard lacks keys that a shell needs. */
export const TOUCH = '(hover: none) and (pointer: coarse), (max-width: 480px)';

export function useMedia(query: string): boolean {
  const subscribe = useCallback(
    (changed: () => void) => {
      const list = matchMedia(query);
      list.addEventListener('change', changed);
      return () => list.removeEventListener('change', changed);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, () => matchMedia(query).matches);
}
