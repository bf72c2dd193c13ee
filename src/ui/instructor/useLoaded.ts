import { useEffect, useState } from 'react';
import { messageOf } from '../notices';

export interface Loaded<T> {
  value?: T;
  problem?: string;
}

/** Loads again when `key` changes. Until that ends it gives neither a value nor a problem. */
export function useLoaded<T>(key: string, load: () => Promise<T>): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T> & { key: string }>();
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setLoaded({ key, value }),
      (error: unknown) => wanted && setLoaded({ key, problem: messageOf(error) }),
    );
    return () => void (wanted = false);
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- `key` stands for all that `load` depends on.
  }, [key]);
  return loaded?.key === key ? loaded : {};
}
