import { Siren } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDrillId, LEVELS } from '../../drills/id';
import { linkTo } from '../url';
import { useFreshSeed } from './fresh-seed';

export function DrillCard(): ReactNode {
  const seed = useFreshSeed();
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
