import { useEffect, useState } from 'react';
import { SEEDS } from '../../drills/id';

const freshSeed = (): number => Math.floor(Math.random() * SEEDS);

export function useFreshSeed(): number {
  const [seed, setSeed] = useState(freshSeed);
  // Back restores this page as it was left, which would offer the seed just done.
  useEffect(() => {
    const renew = (): void => setSeed(freshSeed());
    addEventListener('pageshow', renew);
    return () => removeEventListener('pageshow', renew);
  }, []);
  return seed;
}
