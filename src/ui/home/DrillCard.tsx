import { Siren } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { formatDrillId, LEVELS, SEEDS } from '../../drills/id';
import { linkTo } from '../url';

const freshSeed = (): number => Math.floor(Math.random() * SEEDS);

export function DrillCard(): ReactNode {
  const [seed, setSeed] = useState(freshSeed);
  // Back restores this page as it was left, which would offer the drill just done.
  useEffect(() => {
    const renew = (): void => setSeed(freshSeed());
    addEventListener('pageshow', renew);
    return () => removeEventListener('pageshow', renew);
  }, []);
  return (
    <li className="card">
      <span className="card-badge tone-red">
        <Siren aria-hidden />
      </span>
      <div className="card-text">
        <h3>Incident drills</h3>
        <p>
          The lab breaks a healthy cluster and tells you what looks wrong. You find the cause and repair it. Every drill
          is different, and you can share its link to give others the same one.
        </p>
        <div className="button-row">
          {LEVELS.map(({ level, name, faults }) => (
            <a key={level} className="button" href={linkTo({ lesson: formatDrillId({ level, seed }) })}>
              {name} drill <span>{faults}</span>
            </a>
          ))}
        </div>
      </div>
    </li>
  );
}
